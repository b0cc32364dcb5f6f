package dev.skyrepl.acceptance.bench;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.acceptance.harness.Checkout;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Runs the groups in {@code args}, by default all except soak, and prints Markdown tables. */
public final class Main {
  private static final String CLASS_FILE_SUFFIX = "Bench.class";

  private Main() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Map<String, String> classNamesByGroup = discoverGroups();
    List<String> selectedGroups =
        args.length == 0
            ? classNamesByGroup.keySet().stream().filter(name -> !name.equals("soak")).toList()
            : List.of(args);
    if (!classNamesByGroup.keySet().containsAll(selectedGroups)) {
      System.err.println(
          "usage: scripts/bench [GROUP...]\ngroups: "
              + String.join(" ", classNamesByGroup.keySet()));
      System.exit(2);
    }
    System.out.printf(
        "%d cores, JDK %s, load %.1f at the start. Times are medians in ms, at the client.%n",
        Runtime.getRuntime().availableProcessors(),
        Runtime.version().feature(),
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    boolean failed = false;
    for (String name : selectedGroups) {
      Group group =
          Class.forName(classNamesByGroup.get(name))
              .asSubclass(Group.class)
              .getDeclaredConstructor()
              .newInstance();
      try (BenchmarkContext context = new BenchmarkContext()) {
        group.run(context);
      } catch (RuntimeException | AssertionError e) {
        System.out.printf("%nThe group `%s` failed: %s%n", name, e.getMessage());
        e.printStackTrace();
        failed = true;
      }
    }
    System.exit(failed ? 1 : 0);
  }

  /** Returns the class names by group name. */
  private static Map<String, String> discoverGroups() {
    String packageName = Main.class.getPackageName();
    File classDirectory =
        Checkout.ROOT
            .resolve("acceptance/target/test-classes")
            .resolve(packageName.replace('.', '/'))
            .toFile();
    Map<String, String> classNamesByGroup = new TreeMap<>();
    for (String fileName :
        requireNonNull(classDirectory.list((parent, name) -> name.endsWith(CLASS_FILE_SUFFIX)))) {
      classNamesByGroup.put(
          fileName.replace(CLASS_FILE_SUFFIX, "").toLowerCase(Locale.ROOT),
          packageName + "." + fileName.replace(".class", ""));
    }
    return classNamesByGroup;
  }
}
