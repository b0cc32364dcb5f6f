package dev.skyrepl.helper.act;

import static java.util.Objects.requireNonNullElse;

import dev.skyrepl.helper.backend.Accessibility.Span;
import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.backend.Routes.Limitation;
import dev.skyrepl.helper.select.Aim;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Params;
import dev.skyrepl.protocol.api.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Selecting text by what it says. */
final class Selections {
  private final Fields fields;

  Selections(Fields fields) {
    this.fields = fields;
  }

  Outcome select(Attempt attempt, Params.SelectText params) {
    if (params.text().isEmpty()) {
      throw new SkyException(ErrorCode.INVALID_ARGUMENT, "select_text needs a `text` to look for.");
    }
    Aim.Element target = Fields.inner(attempt.element(params.target()));
    Aim.Element holder = holderOf(attempt, target, params);
    Node node = holder.node();
    String whole = textOf(attempt, node);
    int start = starts(whole, params).getFirst();
    // Qt and Swing count UTF-16 units, and the others characters.
    boolean units =
        attempt.toolkit() == Toolkit.QT || Fields.length(attempt, node) == whole.length();
    int end = start + params.text().length();
    int from = units ? start : whole.codePointCount(0, start);
    int to = units ? end : whole.codePointCount(0, end);
    Span span =
        switch (requireNonNullElse(params.selectionType(), Params.SelectionType.TEXT)) {
          case TEXT -> new Span(from, to);
          case CURSOR_BEFORE -> new Span(from, from);
          case CURSOR_AFTER -> new Span(to, to);
        };
    if (span.start() < span.end() && attempt.isLimitedBy(Limitation.SELECTION)) {
      attempt.attend();
    }
    if (Fields.isField(target.node())) {
      fields.focusForSelection(attempt, target);
    } else if (Fields.isField(node)) {
      fields.focusForSelection(attempt, holder);
    }
    return Fields.select(attempt, node, span)
        ? Outcome.CONFIRMED
        : Outcome.noop(Verdict.Step.PX, "The app did not take the selection. Drag over the text.");
  }

  /** The one element, at or below the target, whose own text has the one occurrence. */
  private static Aim.Element holderOf(
      Attempt attempt, Aim.Element target, Params.SelectText params) {
    List<Item> candidates =
        (Fields.isField(target.node())
                ? Stream.of(target.item())
                : target.item().flatten().stream())
            .flatMap(item -> Stream.concat(Stream.of(item), blocksOf(attempt, item)))
            .toList();
    List<Item> holders = new ArrayList<>();
    for (Item item : candidates) {
      starts(textOf(attempt, item.node()), params).forEach(start -> holders.add(item));
    }
    // A browser gives a run of text both in its own element and in that element's parent.
    holders.removeIf(item -> item.ancestors().anyMatch(holders::contains));
    String where = attempt.desk.indexes().brief(target.item());
    if (holders.isEmpty()) {
      throw new SkyException(
          ErrorCode.NOT_FOUND,
          "That text is not in %s. It must match exactly, as read_text gives it, and lie within one paragraph or link."
              .formatted(where));
    }
    if (holders.size() > 1) {
      throw new SkyException(
          ErrorCode.AMBIGUOUS,
          "That text occurs %d times in %s. Add a `prefix` or a `suffix`."
              .formatted(holders.size(), where));
    }
    return new Aim.Element(target.scene(), holders.getFirst());
  }

  private static Stream<Item> blocksOf(Attempt attempt, Item item) {
    return RichText.isIn(attempt, item.node())
        ? attempt.desk.accessibility().blocks(item.node(), attempt.call).stream().map(item::adopt)
        : Stream.of();
  }

  private static String textOf(Attempt attempt, Node node) {
    return node.role() == Role.TERMINAL
        ? ""
        : Fields.text(attempt, node, 0, Fields.length(attempt, node));
  }

  private static List<Integer> starts(String whole, Params.SelectText params) {
    String prefix = requireNonNullElse(params.prefix(), "");
    String sought = prefix + params.text() + requireNonNullElse(params.suffix(), "");
    return IntStream.iterate(
            whole.indexOf(sought), at -> at >= 0, at -> whole.indexOf(sought, at + 1))
        .mapToObj(at -> at + prefix.length())
        .toList();
  }
}
