package dev.skyrepl.runtime.repl;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.protocol.WireName;
import dev.skyrepl.protocol.api.Field;
import dev.skyrepl.protocol.api.Method;
import dev.skyrepl.runtime.script.Lexer;
import dev.skyrepl.runtime.script.Lexer.Kind;
import dev.skyrepl.runtime.script.Lexer.Token;
import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;

/** What can follow the text before the cursor. */
final class Completions {
  /** Asks a function of terminal.js for names. */
  interface Names {
    List<String> from(String function, List<String> argument);
  }

  private static final Pattern COMMAND = Pattern.compile("\\s*(?:(\\.[a-z]*)|\\.([a-z]+) +(.*))");

  private final Names kernel;

  Completions(Names kernel) {
    this.kernel = kernel;
  }

  /** The part of the text that a candidate replaces. */
  static String wordAtEnd(String text) {
    Matcher command = COMMAND.matcher(text);
    if (command.matches()) {
      return requireNonNullElse(command.group(1), command.group(3));
    }
    List<Token> tokens = Lexer.tokenize(text);
    Token last = tokens.isEmpty() ? new Token(Kind.WHITESPACE, "") : tokens.getLast();
    return switch (last.kind()) {
      case WORD -> last.text();
      case STRING -> last.text().substring(1);
      default -> "";
    };
  }

  List<Candidate> after(String text) {
    Matcher command = COMMAND.matcher(text);
    if (command.matches()) {
      return command.group(1) != null
          ? commands()
          : argumentsOf(command.group(2), command.group(3));
    }
    List<Token> all = Lexer.tokenize(text);
    Kind last = all.isEmpty() ? Kind.WHITESPACE : all.getLast().kind();
    List<Token> tokens = new ArrayList<>(Lexer.tokenizeWithoutTrivia(text));
    if (last == Kind.WORD || last == Kind.STRING) {
      tokens.removeLast();
    }
    if (last == Kind.STRING) {
      return valuesOf(tokens);
    } else if (last == Kind.COMMENT || last == Kind.NUMBER) {
      return List.of();
    } else if (endsWith(tokens, ".")) {
      return members(tokens);
    }
    List<Field> fields =
        endsWith(tokens, "{") || endsWith(tokens, ",") ? fieldsAt(tokens) : List.of();
    if (!fields.isEmpty()) {
      // A variable called `window` can stand alone for that field.
      return fields.stream()
          .map(
              field ->
                  candidate(field.name(), field.name().equals("window") ? "" : ": ", field.doc()))
          .toList();
    }
    return plain(
        Stream.concat(kernel.from("members", List.of()).stream(), Palette.KEYWORDS.stream()));
  }

  private static List<Candidate> commands() {
    return Stream.of(Command.values())
        .map(
            each ->
                candidate(
                    "." + each.getWireName(), each.argument.isEmpty() ? "" : " ", each.description))
        .toList();
  }

  private List<Candidate> argumentsOf(String command, String start) {
    return switch (Command.named(command).orElse(Command.EXIT)) {
      case HELP -> plain(Stream.of(Method.values()).map(Method::getWireName));
      case APPS, TREE, SHOT -> apps();
      case SAVE, LOAD -> files(start.substring(0, start.lastIndexOf('/') + 1));
      default -> List.of();
    };
  }

  private static List<Candidate> files(String folder) {
    File[] files = new File(folder.isEmpty() ? "." : folder).listFiles(file -> !file.isHidden());
    return plain(
        Stream.of(requireNonNullElse(files, new File[0]))
            .map(file -> folder + file.getName() + (file.isDirectory() ? "/" : "")));
  }

  private List<Candidate> apps() {
    return plain(kernel.from("appIds", List.of()).stream());
  }

  /** After a chain of plain names. Anything else would have to be run to be known. */
  private List<Candidate> members(List<Token> tokens) {
    Deque<String> path = new ArrayDeque<>();
    for (int dot = tokens.size() - 1; dot > 0 && tokens.get(dot).hasText("."); ) {
      int name = dot - (dot > 1 && tokens.get(dot - 1).hasText("?") ? 2 : 1);
      if (tokens.get(name).kind() != Kind.WORD) {
        return List.of();
      }
      path.addFirst(tokens.get(name).text());
      dot = name - 1;
    }
    return path.isEmpty() ? List.of() : plain(kernel.from("members", List.copyOf(path)).stream());
  }

  /** Inside the quotes of a field's value. */
  private List<Candidate> valuesOf(List<Token> tokens) {
    if (!endsWith(tokens, ":") || tokens.size() < 2) {
      return List.of();
    }
    String name = tokens.get(tokens.size() - 2).text();
    if (name.equals("app")) {
      return apps();
    }
    Object[] choices = typeOf(name, fieldsAt(tokens)).map(Class::getEnumConstants).orElse(null);
    return choices == null
        ? List.of()
        : plain(Stream.of(choices).map(choice -> ((WireName) choice).getWireName()));
  }

  /** The fields of the object that is open at the end, where that belongs to a {@code sky} call. */
  private static List<Field> fieldsAt(List<Token> tokens) {
    int open = tokens.size() - 1;
    for (int depth = 0; open >= 0; open--) {
      String text = tokens.get(open).text();
      depth += ")]}".contains(text) ? 1 : "([{".contains(text) ? -1 : 0;
      if (depth < 0) {
        break;
      }
    }
    if (open < 2 || !tokens.get(open).hasText("{")) {
      return List.of();
    }
    String name = tokens.get(open - 2).text();
    Optional<Class<?>> type =
        switch (tokens.get(open - 1).text()) {
          case "(" -> Method.findByWireName(name).map(Method::getParamsType);
          case ":" -> typeOf(name, fieldsAt(tokens.subList(0, open)));
          default -> Optional.empty();
        };
    return type.filter(Class::isRecord).map(Field::getFlattenedFields).orElse(List.of());
  }

  private static Optional<Class<?>> typeOf(String name, List<Field> fields) {
    return fields.stream()
        .filter(field -> field.name().equals(name) && field.type() instanceof Class<?>)
        .findAny()
        .map(field -> (Class<?>) field.type());
  }

  private static boolean endsWith(List<Token> tokens, String sign) {
    return !tokens.isEmpty() && tokens.getLast().hasText(sign);
  }

  private static List<Candidate> plain(Stream<String> names) {
    return names
        .distinct()
        .filter(name -> name.chars().noneMatch(Character::isISOControl))
        .map(name -> candidate(name, "", ""))
        .toList();
  }

  private static Candidate candidate(String name, String ending, String description) {
    return new Candidate(
        name + ending, name, null, description.isEmpty() ? null : description, null, null, false);
  }
}
