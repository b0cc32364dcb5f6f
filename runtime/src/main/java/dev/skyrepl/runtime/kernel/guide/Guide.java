package dev.skyrepl.runtime.kernel.guide;

import static java.util.Objects.requireNonNull;

import dev.skyrepl.protocol.SpellingSuggester;
import dev.skyrepl.protocol.Utf8Reader;
import dev.skyrepl.protocol.api.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The agent's guide, from guide.md in sky-js. Each of its second-level headings is a topic. */
public final class Guide {
  /** A help text, and the record types that its declaration references transitively. */
  public record Help(String text, List<Class<?>> relatedTypes) {}

  private static final String START_TOPIC = "start";
  private static final String GUIDE_TEXT =
      Utf8Reader.readResource(Guide.class, "/sky-js/guide.md").orElseThrow();

  private static final Map<String, String> TOPICS = parseTopics();

  private Guide() {}

  /** Returns the description of the {@code js} tool, which is the guide's {@code start} topic. */
  public static String getToolDescription() {
    return requireNonNull(TOPICS.get(START_TOPIC));
  }

  /** Returns the content of SKILL.md, including its front matter. */
  public static String getSkillMarkdown() {
    return """
        ---
        name: sky-repl
        description: Read and drive desktop apps through the js tool. Use it for a task that needs an app's windows, where no file, API or browser tool does the job.
        ---

        """
        + GUIDE_TEXT;
  }

  /** Returns the help for {@code subject}, followed by the declarations of its related types. */
  public static String getDocumentation(String subject) {
    Help help = getHelp(subject);
    return help.text()
        + help.relatedTypes().stream()
            .map(type -> "\n\n" + DeclarationGenerator.formatDeclaration(type, false))
            .collect(Collectors.joining());
  }

  /** Returns the help for a topic, method or type, or the index if {@code subject} is unknown. */
  public static Help getHelp(String subject) {
    String query = subject.strip().replaceFirst("^sky\\.", "");
    List<String> names = new ArrayList<>(TOPICS.keySet());
    Arrays.stream(Method.values()).map(Method::getWireName).forEach(names::add);
    names.addAll(ApiTypes.getNamedTypes().keySet());
    String name =
        names.contains(query)
            ? query
            : SpellingSuggester.findClosestMatch(query, names).orElse(null);
    if (name == null) {
      String notice = query.isEmpty() ? "" : "There is no topic or method \"" + query + "\".\n\n";
      return new Help(notice + formatIndex(), List.of());
    }
    String topic = TOPICS.get(name);
    if (topic != null) {
      return new Help(topic, List.of());
    }
    Class<?> type = ApiTypes.getNamedTypes().get(name);
    if (type != null) {
      return new Help(
          DeclarationGenerator.formatDeclaration(type, false), ApiTypes.listReferencedTypes(type));
    }
    Method method = Method.findByWireName(name).orElseThrow();
    return new Help(
        method.getDescription() + "\n\nsky." + DeclarationGenerator.formatSignature(method, false),
        ApiTypes.listReferencedTypes(method.getParamsType(), method.getResultType()));
  }

  private static String formatIndex() {
    return "Pass a topic or a method to sky.documentation().\n\nTopics: "
        + String.join(", ", TOPICS.keySet())
        + "\n\n"
        + Arrays.stream(Method.values())
            .map(method -> method.getWireName() + ": " + method.getDescription())
            .collect(Collectors.joining("\n"));
  }

  private static Map<String, String> parseTopics() {
    Map<String, String> topics = new LinkedHashMap<>();
    Arrays.stream(GUIDE_TEXT.split("\n## ", -1))
        .skip(1)
        .map(section -> section.split("\n", 2))
        .forEach(headingAndBody -> topics.put(headingAndBody[0], headingAndBody[1].strip()));
    return topics;
  }
}
