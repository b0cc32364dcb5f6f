package dev.skyrepl.runtime.trace;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.protocol.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps so far, without secrets. Safe for use from any thread. */
public final class Journal {
  /** For the inspector. A trace has them all. */
  private static final int MOST_KEPT = 1000;

  private static final long MOST_CHARACTERS = 16 << 20;

  /**
   * The steps that are new or have changed.
   *
   * @param revision to ask with next time
   * @param oldest the id of the first step that is still kept
   */
  public record News(long revision, int oldest, List<JsonNode> steps) {}

  private record Entry(long revision, JsonNode step, int size) {}

  private final Secrets secrets = new Secrets();
  private final @Nullable TraceWriter trace;

  // Guarded by this.
  private final TreeMap<Integer, Entry> entries = new TreeMap<>();
  private long revision;
  private long characters;
  private int lastId;

  public Journal(@Nullable TraceWriter trace) {
    this.trace = trace;
  }

  public Secrets secrets() {
    return secrets;
  }

  public @Nullable TraceWriter trace() {
    return trace;
  }

  public synchronized News since(long known) {
    return new News(
        revision,
        entries.isEmpty() ? 0 : entries.firstKey(),
        entries.values().stream().filter(each -> each.revision > known).map(Entry::step).toList());
  }

  synchronized int nextId() {
    return ++lastId;
  }

  synchronized void put(Step step) {
    JsonNode json = secrets.maskStep(Json.toTree(step));
    keep(step.id(), json);
    while (entries.size() > MOST_KEPT || (characters > MOST_CHARACTERS && entries.size() > 1)) {
      characters -= entries.pollFirstEntry().getValue().size;
    }
    if (trace != null) {
      trace.append(json);
    }
  }

  /** Masks {@code password} in all later steps, and in all that have been recorded. */
  synchronized void maskPassword(String password) {
    if (secrets.addPassword(password)) {
      maskRecordedSteps(step -> true);
    }
  }

  /**
   * Masks {@code text}, whose destination is unknown, in code and free text. This happens for every
   * text typed into a window without a tree, so the trace is rewritten only if a step contains it.
   */
  synchronized void withholdText(String text) {
    List<String> encodedParts =
        Secrets.splitIntoFields(text).stream()
            .filter(part -> part.length() >= TextMasker.MIN_SUBSTRING_LENGTH)
            .map(part -> new String(JsonStringEncoder.getInstance().quoteAsString(part)))
            .toList();
    Predicate<JsonNode> containsText =
        step -> encodedParts.stream().anyMatch(step.toString()::contains);
    if (secrets.withholdText(text)
        && !encodedParts.isEmpty()
        && entries.values().stream().map(Entry::step).anyMatch(containsText)) {
      maskRecordedSteps(containsText);
    }
  }

  private void maskRecordedSteps(Predicate<JsonNode> isAffected) {
    UnaryOperator<JsonNode> mask = step -> isAffected.test(step) ? secrets.maskStep(step) : step;
    Map.copyOf(entries)
        .forEach(
            (id, entry) -> {
              JsonNode masked = mask.apply(entry.step);
              if (!masked.equals(entry.step)) {
                keep(id, masked);
              }
            });
    if (trace != null) {
      trace.rewrite(mask);
    }
  }

  private void keep(int id, JsonNode step) {
    Entry entry = new Entry(++revision, step, step.toString().length());
    Entry replaced = entries.put(id, entry);
    characters += entry.size - (replaced == null ? 0 : replaced.size);
  }
}
