package dev.skyrepl.helper.atspi;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Part;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.api.Rect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Turns finished drafts into nodes, in shapes that are the same for every toolkit. */
final class Assembly {
  private static final Set<Role> SCROLLERS =
      EnumSet.of(Role.SCROLL_AREA, Role.DOCUMENT, Role.TABLE, Role.LIST, Role.TREE);
  private static final List<String> SCROLLS =
      List.of(Meaning.SCROLL_UP, Meaning.SCROLL_DOWN, Meaning.SCROLL_LEFT, Meaning.SCROLL_RIGHT);

  private final Toolkit toolkit;

  Assembly(Toolkit toolkit) {
    this.toolkit = toolkit;
  }

  Node node(Draft draft) {
    List<Node> children = children(draft);
    Role role =
        draft.role == Role.MENU_ITEM && draft.childCount > 0 && toolkit == Toolkit.QT
            ? Role.MENU
            : draft.role;
    Set<State> states = Meaning.states(draft, role, toolkit);
    List<String> actions = new ArrayList<>();
    if (states.contains(State.COLLAPSED) || states.contains(State.EXPANDED)) {
      actions.add(states.contains(State.COLLAPSED) ? "Expand" : "Collapse");
    }
    if (isScroller(draft)) {
      SCROLLS.stream().filter(draft.scrolls::contains).forEach(actions::add);
    } else if (draft.parent != null) {
      draft.parent.scrolls.addAll(draft.scrolls);
    }
    Node node =
        new Node(
            draft.handle,
            role,
            draft.name,
            draft.value,
            states,
            draft.visibleBounds(),
            List.copyOf(actions),
            children);
    return switch (role) {
      case ROW -> draft.handle instanceof Part ? row(node) : node;
      case TABLE, TREE -> table(node, draft);
      case COMBO_BOX -> comboBox(node);
      default -> node;
    };
  }

  /** Qt's scroll area is a plain group, with its scroll bars one level further down. */
  private boolean isScroller(Draft draft) {
    if (draft.inPage) {
      return draft.role == Role.DOCUMENT;
    }
    return SCROLLERS.contains(draft.role)
        || (toolkit == Toolkit.QT
            && draft.role == Role.GROUP
            && draft.children.stream()
                .flatMap(child -> child.children.stream())
                .anyMatch(below -> below.role == Role.SCROLL_BAR));
  }

  private List<Node> children(Draft parent) {
    List<Node> nodes = new ArrayList<>();
    String[] runs = parent.hypertext.split(String.valueOf(Atspi.EMBEDDED), -1);
    int nextRun = 0;
    for (Draft child : parent.children) {
      List<Node> found =
          switch (child.fate) {
            case READ -> isEmptyPart(child) ? List.of() : List.of(node(child));
            case PROBED -> children(child);
            case PASSED, OMITTED -> List.of();
          };
      if (!found.isEmpty()) {
        if (child.index >= nextRun) {
          addRun(parent, runs, child.index, nodes);
        }
        nodes.addAll(found);
        nextRun = child.index + 2;
        addRun(parent, runs, child.index + 1, nodes);
      }
      if ((found.isEmpty() && isOutOfView(child)) || child.offscreen) {
        noteMore(parent, child);
      } else if (child.fate == Draft.Fate.PROBED) {
        parent.scrolls.addAll(child.scrolls);
      }
    }
    if (nextRun == 0 && parent.fate == Draft.Fate.READ) {
      addRun(parent, runs, 0, nodes);
    }
    return List.copyOf(nodes);
  }

  private static boolean isEmptyPart(Draft draft) {
    return draft.handle instanceof Part
        && draft.children.stream().noneMatch(cell -> cell.fate == Draft.Fate.READ);
  }

  private static boolean isOutOfView(Draft draft) {
    return draft.fate == Draft.Fate.PASSED
        || draft.fate == Draft.Fate.PROBED
        || (draft.role == Role.ROW && draft.index > 0 && isEmptyPart(draft));
  }

  /** Notes on which side of what shows a child lies. Pages have no scroll bars to ask. */
  private static void noteMore(Draft parent, Draft child) {
    if (parent.role == Role.ROW || !(child.inPage || SCROLLERS.contains(parent.role))) {
      return;
    }
    for (Draft sibling : parent.children) {
      if (sibling.fate == Draft.Fate.READ && !sibling.offscreen && !isEmptyPart(sibling)) {
        parent.scrolls.add(child.index < sibling.index ? Meaning.SCROLL_UP : Meaning.SCROLL_DOWN);
        return;
      }
      if (parent.children.size() > Walk.CROWD * 4) {
        return;
      }
    }
  }

  private static void addRun(Draft parent, String[] runs, int number, List<Node> nodes) {
    if (number < runs.length && !runs[number].isBlank()) {
      Set<State> states = parent.offscreen ? Set.of(State.OFFSCREEN) : Set.of();
      nodes.add(
          new Node(
              new Part(parent.ref, number),
              Role.TEXT,
              runs[number],
              "",
              states,
              parent.visibleBounds(),
              List.of(),
              List.of()));
    }
  }

  /** A row that we made up lies where its cells do, and is selected if they are. */
  private static Node row(Node row) {
    List<Node> cells = row.children();
    Set<State> states = EnumSet.noneOf(State.class);
    for (State shared : List.of(State.SELECTED, State.SELECTABLE, State.OFFSCREEN)) {
      if (cells.stream().allMatch(cell -> cell.is(shared))) {
        states.add(shared);
      }
    }
    Rect bounds =
        cells.stream()
            .filter(cell -> !cell.is(State.OFFSCREEN))
            .map(Node::bounds)
            .reduce(Rect.EMPTY, Rect::union);
    List<Node> plain =
        cells.size() > 1 && states.contains(State.SELECTED)
            ? cells.stream().map(cell -> cell.without(State.SELECTED)).toList()
            : cells;
    return new Node(
        row.handle(),
        Role.ROW,
        "",
        "",
        Collections.unmodifiableSet(states),
        bounds,
        List.of(),
        plain);
  }

  /** A view of one column without a header is a list, whatever its toolkit builds it from. */
  private static Node table(Node table, Draft draft) {
    List<Node> rows = table.children();
    boolean oneColumn =
        !rows.isEmpty()
            && draft.children.stream()
                .allMatch(row -> row.handle instanceof Part && row.children.size() == 1)
            && rows.getFirst().children().getFirst().role() != Role.COLUMN_HEADER;
    if (!oneColumn) {
      return table;
    }
    boolean tree = draft.role == Role.TREE || draft.nativeRole == NativeRole.TREE_TABLE;
    return table
        .withRole(tree ? Role.TREE : Role.LIST)
        .withChildren(
            rows.stream()
                .map(
                    row ->
                        row.children().getFirst().withRole(tree ? Role.TREE_ITEM : Role.LIST_ITEM))
                .toList());
  }

  /** A combo box keeps its text field and its open list, and loses the parts that only draw it. */
  private static Node comboBox(Node combo) {
    List<Node> parts = new ArrayList<>();
    String value = combo.value();
    Deque<Node> rest = new ArrayDeque<>(combo.children());
    while (!rest.isEmpty()) {
      Node part = rest.removeFirst();
      switch (part.role()) {
        case TEXT_FIELD -> {
          value = part.value();
          parts.add(part);
        }
        case MENU, LIST, TABLE -> {
          if (!part.children().isEmpty()) {
            parts.add(part);
          }
        }
        case TEXT -> value = value.isEmpty() ? part.name() : value;
        default -> part.children().reversed().forEach(rest::addFirst);
      }
    }
    return combo
        .withText(combo.name().equals(value) ? "" : combo.name(), value)
        .withChildren(List.copyOf(parts));
  }
}
