package dev.skyrepl.runtime.turn;

import static dev.skyrepl.hooks.HookEvent.Kind.INTERRUPT;
import static dev.skyrepl.hooks.HookEvent.Kind.STOP;
import static dev.skyrepl.hooks.HookEvent.Kind.SUBAGENT_STOP;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.hooks.HookEvent;
import dev.skyrepl.protocol.ErrorCode;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.protocol.SkyException;
import dev.skyrepl.protocol.api.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TurnsTest {
  private static final Object HOST = "a connection";
  private static final Object OTHER = "another connection";

  private final Turns turns = new Turns(null);

  @Test
  void readsTurnMetadataAsAnObjectOrAsText() {
    ObjectNode named =
        Json.object().put("session_id", "s").put("thread_id", "h").put("turn_id", "t");
    Origin expected = new Origin(HOST, "s", "h", "t");
    assertThat(Origin.of(HOST, Json.object().set("x-codex-turn-metadata", named)))
        .isEqualTo(expected);
    assertThat(Origin.of(HOST, Json.object().put("x-codex-turn-metadata", named.toString())))
        .isEqualTo(expected);
    assertThat(Origin.of(HOST, Json.object().put("x-codex-turn-metadata", "{")))
        .isEqualTo(Origin.of(HOST));
  }

  @Test
  void endsOnlyTheNamedTurn() {
    TurnTask first = inTurn("t1");
    TurnTask second = inTurn("t2");
    end(STOP, "s", "t1");
    end(STOP, "s", "t1");
    assertThat(cancelled(first, second)).containsExactly(true, false);
  }

  @Test
  void refusesALateCallAfterAnInterruptButNotAfterAStop() {
    end(INTERRUPT, "s", "t1");
    end(STOP, "s", "t2");
    assertThat(cancelled(inTurn("t1"), inTurn("t2"), inTurn("t3")))
        .containsExactly(true, false, false);
  }

  @Test
  void withoutATurnEndsTheSessionsWorkAndNoOtherSessions() {
    TurnTask ours = inTurn("t1");
    TurnTask theirs = turns.begin(new Origin(HOST, "other", "other", "t2"));
    end(INTERRUPT, "s", null);
    assertThat(cancelled(ours, theirs)).containsExactly(true, false);
  }

  @Test
  void whereNothingIsNamedEndsWhatThatConnectionRuns() {
    TurnTask ours = turns.begin(Origin.of(HOST));
    TurnTask theirs = turns.begin(Origin.of(OTHER));
    end(SUBAGENT_STOP, "s", null);
    assertThat(cancelled(ours, theirs)).containsExactly(false, false);
    end(INTERRUPT, "s", null);
    assertThat(cancelled(ours, theirs, turns.begin(Origin.of(HOST))))
        .containsExactly(true, false, false);
  }

  @Test
  void aSubagentsStopEndsItsWorkOnly() {
    TurnTask root = inTurn("t1");
    TurnTask byTurn = turns.begin(new Origin(HOST, "s", "agent1", "t2"));
    TurnTask byAgent = turns.begin(new Origin(HOST, "s", "agent2", "t3"));
    end(SUBAGENT_STOP, "s", null);
    end(SUBAGENT_STOP, "agent1", "t2");
    assertThat(cancelled(root, byTurn, byAgent)).containsExactly(false, true, false);
    turns.end(new HookEvent(SUBAGENT_STOP, "s", null, "agent2"), HOST).join();
    assertThat(cancelled(root, byAgent)).containsExactly(false, true);
  }

  @Test
  void aHookForAllServersEndsUnnamedWorkOnlyWhereItIsTheHostsOwn() {
    Turns ofSession = new Turns("s");
    TurnTask known = ofSession.begin(Origin.of(HOST));
    TurnTask unknown = turns.begin(Origin.of(HOST));
    ofSession.end(new HookEvent(STOP, "other", null, null), true).join();
    turns.end(new HookEvent(STOP, "s", null, null), false).join();
    assertThat(cancelled(known, unknown)).containsExactly(false, false);
    ofSession.end(new HookEvent(STOP, "s", null, null), false).join();
    turns.end(new HookEvent(STOP, "s", null, null), true).join();
    assertThat(cancelled(known, unknown)).containsExactly(true, true);
  }

  @Test
  void everyHookWaitsForInputThatIsOnItsWay() {
    TurnTask work = inTurn("t1");
    List<CompletableFuture<Void>> answers = new ArrayList<>();
    work.admit(
        Method.CLICK,
        () -> {
          answers.add(turns.end(new HookEvent(INTERRUPT, "s", "t1", null), HOST));
          answers.add(turns.end(new HookEvent(STOP, "s", "t1", null), true));
          answers.add(turns.stop());
          assertThat(answers).noneMatch(CompletableFuture::isDone);
          return Json.object();
        });
    assertThat(answers).hasSize(3).allMatch(CompletableFuture::isDone);
    assertThat(mayClick(work)).isFalse();
  }

  @Test
  void afterThePanicButtonInputWaitsForANewTurn() {
    inTurn("t1");
    turns.stop().join();
    TurnTask sameTurn = inTurn("t1");
    assertThat(sameTurn.admit(Method.LIST_APPS, Json::object)).isEmpty();
    assertThat(mayClick(sameTurn)).isFalse();
    assertThat(mayClick(inTurn("t2"))).isTrue();
    assertThat(mayClick(inTurn("t1"))).isFalse();
    turns.resume();
    assertThat(mayClick(sameTurn)).isTrue();
  }

  @Test
  void whereNoTurnsAreNamedAHookMarksTheNewOne() {
    turns.stop().join();
    assertThat(mayClick(turns.begin(Origin.of(HOST)))).isFalse();
    end(STOP, "s", null);
    assertThat(mayClick(turns.begin(Origin.of(HOST)))).isTrue();
    assertThat(mayClick(turns.begin(Origin.of(OTHER)))).isFalse();
  }

  private TurnTask inTurn(String turn) {
    return turns.begin(new Origin(HOST, "s", "s", turn));
  }

  private void end(HookEvent.Kind kind, String session, String turn) {
    turns.end(new HookEvent(kind, session, turn, null), HOST).join();
  }

  private static List<Boolean> cancelled(TurnTask... works) {
    return Stream.of(works).map(work -> work.call().isCancelled()).toList();
  }

  private static boolean mayClick(TurnTask work) {
    try {
      return work.admit(Method.CLICK, Json::object).isObject();
    } catch (SkyException e) {
      assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED);
      return false;
    }
  }
}
