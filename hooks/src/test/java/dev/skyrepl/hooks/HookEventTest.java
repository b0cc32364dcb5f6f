package dev.skyrepl.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HookEventTest {
  private static final String PAYLOAD =
      """
      {"hook_event_name": "SubagentStop", "session_id": "s", "turn_id": "t", "agent_id": "a",
       "cwd": "/home/é", "stop_hook_active": false, "last_assistant_message": null}""";

  @Test
  void parsesPayloadAndIgnoresUnknownFields() {
    HookEvent event = parsePayload(PAYLOAD);
    assertThat(event).isEqualTo(new HookEvent(HookEvent.Kind.SUBAGENT_STOP, "s", "t", "a"));
    assertThat(HookEvent.fromJson(event.toJson())).isEqualTo(event);
    assertThat(parsePayload("\uFEFF" + PAYLOAD.replace("\n", "\r\n"))).isEqualTo(event);
  }

  @Test
  void treatsEmptyAndNullIdsAsAbsent() {
    assertThat(
            parsePayload(
                "{\"hook_event_name\": \"Stop\", \"session_id\": \"\", \"turn_id\": null}"))
        .isEqualTo(new HookEvent(HookEvent.Kind.STOP, null, null, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                          | is empty
          []                                          | Stop, Interrupt or SubagentStop
          {"hook_event_name": "PreToolUse"}           | Stop, Interrupt or SubagentStop
          {"hook_event_name": "Stop", "turn_id": [1]} | turn_id must be a string
          """)
  void reportsCauseOfInvalidPayload(String payload, String expectedMessage) {
    assertRejected(payload, expectedMessage);
  }

  @Property(seed = "1", tries = 100)
  void rejectsTruncatedPayload(@ForAll @IntRange(min = 1, max = 150) int length) {
    assertRejected(PAYLOAD.substring(0, length), "Not JSON");
  }

  @Property(seed = "2", tries = 10)
  void rejectsOversizedPayload(@ForAll @IntRange(max = 1 << 20) int excessBytes) {
    assertRejected(
        PAYLOAD + " ".repeat(HookEvent.MAX_PAYLOAD_BYTES + excessBytes), "at most 1048576 bytes");
  }

  @Property(seed = "3", tries = 30)
  void rejectsDeeplyNestedPayload(@ForAll @IntRange(min = 1001, max = 100_000) int depth) {
    assertRejected(
        PAYLOAD.replace("false", "[".repeat(depth) + "]".repeat(depth)), "nesting depth");
  }

  @Property(seed = "4", tries = 2000)
  void parsesOrRejectsCorruptedPayload(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = PAYLOAD.getBytes(UTF_8);
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
    try {
      assertThat(HookEvent.parse(bytes).kind()).isEqualTo(HookEvent.Kind.SUBAGENT_STOP);
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageMatching("(?s)(Not JSON: |A hook payload is ).+");
    }
  }

  private static HookEvent parsePayload(String payload) {
    return HookEvent.parse(payload.getBytes(UTF_8));
  }

  private static void assertRejected(String payload, String expectedMessage) {
    assertThatThrownBy(() -> parsePayload(payload))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(expectedMessage);
  }
}
