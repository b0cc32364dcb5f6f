package dev.skyrepl.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.skyrepl.helper.service.input.InputSession;
import dev.skyrepl.helper.spi.ElementController;
import dev.skyrepl.helper.spi.InputChannel;
import dev.skyrepl.helper.spi.RouteTable;
import dev.skyrepl.helper.spi.WindowControl;
import dev.skyrepl.helper.toolkit.Toolkit;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The dependency rules of the product code. */
class ArchitectureTest {
  private static final JavaClasses PRODUCT_CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.skyrepl");

  private static final String HELPER_PACKAGE = "dev.skyrepl.helper";
  private static final String SERVICE_PACKAGE = HELPER_PACKAGE + ".service";
  private static final String ACTION_PACKAGE = SERVICE_PACKAGE + ".action";
  private static final int MAX_TOP_LEVEL_PACKAGE_COUNT = 8;

  /** Matches the names of the {@link InputSession} methods that send no input. */
  private static final Pattern PASSIVE_METHOD_PATTERN =
      Pattern.compile("(can|was|await|mark|create)[A-Z].*|close");

  @ParameterizedTest(name = "{0} uses none of {1}")
  @CsvSource({
    "protocol, helper hooks runtime",
    "helper, hooks runtime",
    "hooks, helper runtime",
    "runtime, helper"
  })
  void moduleDependenciesAreUnidirectional(String module, String forbiddenModules) {
    assertNoDependency("dev.skyrepl", module, forbiddenModules);
  }

  @ParameterizedTest(name = "only {1} uses {0}")
  @CsvSource({
    "com.sun.jna.., dev.skyrepl.helper.platform..",
    "io.netty.., dev.skyrepl.hooks.http",
    "org.graalvm.., dev.skyrepl.runtime.kernel.. dev.skyrepl.helper.service.locate",
    "com.oracle.., dev.skyrepl.runtime.kernel.. dev.skyrepl.helper.service.locate",
    "org.jline.., dev.skyrepl.runtime.repl",
    "picocli.., dev.skyrepl.runtime.cli"
  })
  void libraryIsConfinedToPackages(String libraryPackage, String allowedPackages) {
    noClasses()
        .that()
        .resideOutsideOfPackages(allowedPackages.split(" "))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(libraryPackage)
        .check(PRODUCT_CLASSES);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.skyrepl.(**)").should().beFreeOfCycles().check(PRODUCT_CLASSES);
  }

  @ParameterizedTest(name = "{0} uses only {1}")
  @CsvSource({
    "server, server service spi toolkit model",
    "service, service spi toolkit model",
    "platform, platform spi toolkit model",
    "spi, spi toolkit model",
    "toolkit, toolkit model",
    "model, model"
  })
  void helperLayerUsesOnlyLowerLayers(String layer, String allowedLayers) {
    noClasses()
        .that()
        .resideInAnyPackage(toPackagePatterns(HELPER_PACKAGE, layer))
        .should()
        .dependOnClassesThat(
            resideInAPackage(HELPER_PACKAGE + "..")
                .and(resideOutsideOfPackages(toPackagePatterns(HELPER_PACKAGE, allowedLayers))))
        .check(PRODUCT_CLASSES);
  }

  @Test
  void helperRootPackageContainsOnlyMain() {
    assertThat(PRODUCT_CLASSES.getPackage(HELPER_PACKAGE).getClasses())
        .filteredOn(JavaClass::isTopLevelClass)
        .extracting(JavaClass::getSimpleName)
        .isSubsetOf("Main", "package-info");
  }

  @Test
  void helperTopLevelPackageCountIsLimited() {
    assertThat(PRODUCT_CLASSES.getPackage(HELPER_PACKAGE).getSubpackages())
        .hasSizeLessThanOrEqualTo(MAX_TOP_LEVEL_PACKAGE_COUNT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"platform", "platform.linux.wayland.compositor"})
  void subpackagesAreIndependent(String parentPackage) {
    slices()
        .matching(HELPER_PACKAGE + "." + parentPackage + ".(*)..")
        .should()
        .notDependOnEachOther()
        .check(PRODUCT_CLASSES);
  }

  /** {@code UNKNOWN} is exempt, because it denotes the absence of a toolkit. */
  @Test
  void toolkitConstantsAreConfinedToProfilesRouteTablesAndAdapters() {
    noClasses()
        .that(
            describe(
                "are not in toolkit, a route table or an adapter",
                type -> !isToolkitSpecific(getTopLevelClass(type))))
        .should()
        .accessFieldWhere(
            describe(
                "the field is a Toolkit constant",
                access ->
                    access.getTargetOwner().isEquivalentTo(Toolkit.class)
                        && !access.getName().equals(Toolkit.UNKNOWN.name())))
        .check(PRODUCT_CLASSES);
  }

  @ParameterizedTest(name = "{0} uses none of {1}")
  @CsvSource({"step, handler", "verify, handler step"})
  void actionLayerUsesOnlyLowerLayers(String layer, String forbiddenLayers) {
    assertNoDependency(ACTION_PACKAGE, layer, forbiddenLayers);
  }

  @Test
  void actionHandlersAreIndependent() {
    List<JavaClass> handlerClasses =
        PRODUCT_CLASSES.stream().filter(type -> isActionHandler(getTopLevelClass(type))).toList();
    assertThat(handlerClasses).isNotEmpty();
    assertThat(
            handlerClasses.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(ArchitectureTest::targetsOtherHandler)
        .isEmpty();
  }

  @Test
  void onlyInputDispatcherSendsInput() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            HELPER_PACKAGE + ".platform..", HELPER_PACKAGE + ".spi..", SERVICE_PACKAGE + ".input..")
        .and()
        .haveNameNotMatching(Pattern.quote(ACTION_PACKAGE) + "\\.InputDispatcher(\\$.*)?")
        .should()
        .accessTargetWhere(describe("the target sends input", ArchitectureTest::sendsInput))
        .check(PRODUCT_CLASSES);
  }

  @ParameterizedTest(name = "{0}.{1}")
  @CsvSource({"java.lang.System, nanoTime", "java.lang.Thread, sleep"})
  void serviceDoesNotBypassCallClock(Class<?> owner, String methodName) {
    noClasses()
        .that()
        .resideInAPackage(SERVICE_PACKAGE + "..")
        .should()
        .accessTargetWhere(
            describe(
                "the target is " + methodName,
                access ->
                    access.getTargetOwner().isEquivalentTo(owner)
                        && access.getName().equals(methodName)))
        .check(PRODUCT_CLASSES);
  }

  private static void assertNoDependency(String parentPackage, String origin, String targets) {
    noClasses()
        .that()
        .resideInAnyPackage(toPackagePatterns(parentPackage, origin))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(toPackagePatterns(parentPackage, targets))
        .check(PRODUCT_CLASSES);
  }

  /** Returns a prefix pattern for each of the space-separated {@code subpackageNames}. */
  private static String[] toPackagePatterns(String parentPackage, String subpackageNames) {
    return Stream.of(subpackageNames.split(" "))
        .map(name -> parentPackage + "." + name + "..")
        .toArray(String[]::new);
  }

  private static JavaClass getTopLevelClass(JavaClass type) {
    return type.getEnclosingClass().map(ArchitectureTest::getTopLevelClass).orElse(type);
  }

  private static boolean isToolkitSpecific(JavaClass type) {
    return resideInAPackage(HELPER_PACKAGE + ".toolkit..").test(type)
        || resideInAPackage(HELPER_PACKAGE + ".platform..adapter..").test(type)
        || (resideInAPackage(HELPER_PACKAGE + ".platform..").test(type)
            && (type.isAssignableTo(RouteTable.class)
                || type.getSimpleName().endsWith("ToolkitAdapter")));
  }

  private static boolean isActionHandler(JavaClass type) {
    return resideInAPackage(ACTION_PACKAGE + ".handler..").test(type)
        && type.getSimpleName().endsWith("Handler")
        && !type.getModifiers().contains(JavaModifier.ABSTRACT);
  }

  private static boolean targetsOtherHandler(Dependency dependency) {
    JavaClass target = getTopLevelClass(dependency.getTargetClass());
    return isActionHandler(target) && !target.equals(getTopLevelClass(dependency.getOriginClass()));
  }

  /** Uses the declaring class, because {@link ElementController} inherits read-only methods. */
  private static boolean sendsInput(JavaAccess<?> access) {
    JavaClass owner =
        access
            .getTarget()
            .resolveMember()
            .map(member -> member.getOwner())
            .orElse(access.getTargetOwner());
    return owner.isEquivalentTo(InputSession.class)
        ? !PASSIVE_METHOD_PATTERN.matcher(access.getName()).matches()
        : Stream.of(InputChannel.class, ElementController.class, WindowControl.class)
            .anyMatch(owner::isEquivalentTo);
  }
}
