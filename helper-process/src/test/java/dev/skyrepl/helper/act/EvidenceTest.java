package dev.skyrepl.helper.act;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skyrepl.helper.tree.Handle;
import dev.skyrepl.helper.tree.Item;
import dev.skyrepl.helper.tree.Node;
import dev.skyrepl.helper.tree.Role;
import dev.skyrepl.helper.tree.State;
import dev.skyrepl.protocol.api.Rect;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EvidenceTest {
  private record Id(int number) implements Handle {}

  private static Node node(int id, Role role, String name, State... states) {
    return new Node(
        new Id(id),
        role,
        name,
        "",
        Set.of(states),
        new Rect(0, 20 * (id % 100), 100, 20),
        List.of(),
        List.of());
  }

  private static List<Item> window(Node... children) {
    return List.of(Item.root(1, node(0, Role.WINDOW, "Form").withChildren(List.of(children))));
  }

  private static Evidence between(Node before, Node after) {
    return Evidence.between(window(before), window(after), null);
  }

  @Test
  void aChangedStateIsSureAndChangedTextIsLoose() {
    assertThat(
            between(node(1, Role.CHECK_BOX, "Wrap"), node(1, Role.CHECK_BOX, "Wrap", State.CHECKED))
                .sure())
        .isTrue();
    assertThat(between(node(1, Role.TEXT, "1"), node(1, Role.TEXT, "2")))
        .isEqualTo(new Evidence(false, List.of(new Rect(0, 20, 100, 20))));
  }

  @Test
  void changedPageTitleDoesNotCoverThePage() {
    Node page = node(1, Role.DOCUMENT, "Inbox (1)");

    assertThat(between(page, node(1, Role.DOCUMENT, "Inbox (2)")).loose())
        .singleElement()
        .matches(region -> region.intersection(page.bounds()).isEmpty());
  }

  @Test
  void whatAnyClickOrNoClickBringsAboutIsNoEvidence() {
    assertThat(
            List.of(
                between(
                    node(1, Role.BUTTON, "Dead"),
                    node(1, Role.BUTTON, "Dead", State.FOCUSED, State.PRESSED)),
                between(node(1, Role.TAB, "Mail - 28 MB"), node(1, Role.TAB, "Mail - 31 MB")),
                between(node(1, Role.PROGRESS_BAR, "10%"), node(1, Role.PROGRESS_BAR, "20%")),
                between(node(1, Role.TEXT, "at 9:59:59"), node(1, Role.TEXT, "at 10:00:00")),
                between(node(1, Role.TEXT, "9:59"), node(101, Role.TEXT, "10:00")),
                between(node(1, Role.TEXT, "9\u200e∶59"), node(1, Role.TEXT, "10\u200e∶00")),
                between(node(1, Role.COLUMN_HEADER, "Age"), node(101, Role.COLUMN_HEADER, "Age")),
                Evidence.between(window(), window(node(1, Role.TOOLTIP, "Does nothing")), null)))
        .containsOnly(new Evidence(false, List.of()));
  }

  @Test
  void aPlaceThatChangedWithoutInputIsSuspectUntilItHasLongKeptStill() {
    Rect place = new Rect(0, 20, 100, 20);
    Restlessness habits = new Restlessness();
    habits.restart(window(node(1, Role.TEXT, "1")), 0);

    habits.learn(window(node(1, Role.TEXT, "2")), 1);
    habits.learn(window(node(1, Role.TEXT, "2")), 2);
    assertThat(habits.isSuspect(place)).isTrue();
    assertThat(habits.isSuspect(place.moved(0, 20))).isFalse();

    habits.learn(window(node(1, Role.TEXT, "2")), 2 + Restlessness.LONG_WATCH.toNanos());
    assertThat(habits.isSuspect(place)).isFalse();
    assertThat(habits.watchFor(List.of(place), Restlessness.LONG_WATCH)).isZero();
  }
}
