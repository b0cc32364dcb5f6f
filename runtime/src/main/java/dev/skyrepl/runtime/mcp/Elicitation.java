package dev.skyrepl.runtime.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skyrepl.protocol.ConsentRequest;
import dev.skyrepl.protocol.Json;
import dev.skyrepl.runtime.consent.ConsentPrompt.Response;

/** Converts a consent request to an MCP elicitation form, and parses the form's reply. */
final class Elicitation {
  static final String METHOD = "elicitation/create";

  private static final String ALWAYS_OPTION = "always";
  private static final String FOREGROUND_FIELD = "allow_foreground";
  private static final int MAX_NAME_LENGTH = 80;

  private Elicitation() {}

  /** Returns true if the client supports forms, which an empty {@code elicitation} implies. */
  static boolean isSupported(JsonNode capabilities) {
    JsonNode capability = capabilities.path("elicitation");
    return capability.isObject() && (capability.has("form") || !capability.has("url"));
  }

  static ObjectNode buildForm(ConsentRequest consentRequest, ToolRequest request) {
    ObjectNode form = Json.createObject();
    ObjectNode fields =
        form.putObject("requestedSchema").put("type", "object").putObject("properties");
    String appName = sanitizeAndQuote(consentRequest.displayName());
    String appLabel = appName + " (" + sanitizeAndQuote(consentRequest.appId()) + ")";
    if (consentRequest.kind() == ConsentRequest.Kind.FOREGROUND) {
      addCheckBox(fields, FOREGROUND_FIELD, "Allow it for this run");
      return form.put(
          "message",
          "The agent requests your keyboard focus and pointer to control " + appLabel + ".");
    }
    if (request.getMeta().has("x-codex-turn-metadata")) {
      // Codex shows a form with no fields as its own approval dialog, with these choices.
      ObjectNode meta = form.putObject("_meta").put("codex_approval_kind", "mcp_tool_call");
      meta.putArray("persist").add("session").add(ALWAYS_OPTION);
    } else {
      addCheckBox(fields, ALWAYS_OPTION, "Always allow this app");
    }
    return form.put("message", "Allow the agent to see and control " + appLabel + "?");
  }

  /** Parses {@code reply}. Some hosts auto-accept, so a plain accept grants one app for one run. */
  static Response parseResponse(ConsentRequest consentRequest, JsonNode reply) {
    String action = reply.path("action").asText();
    if (!action.equals("accept")) {
      return action.equals("decline") ? Response.DECLINED : Response.DISMISSED;
    }
    if (consentRequest.kind() == ConsentRequest.Kind.FOREGROUND) {
      boolean isAllowed = reply.path("content").path(FOREGROUND_FIELD).booleanValue();
      return isAllowed ? Response.ALLOW_FOR_SESSION : Response.DECLINED;
    }
    boolean isPersistent =
        reply.path("content").path(ALWAYS_OPTION).booleanValue()
            || reply.path("_meta").path("persist").asText().equals(ALWAYS_OPTION);
    return isPersistent ? Response.ALLOW_ALWAYS : Response.ALLOW_FOR_SESSION;
  }

  private static void addCheckBox(ObjectNode fields, String name, String title) {
    fields.putObject(name).put("type", "boolean").put("title", title).put("default", false);
  }

  /** Quotes and truncates {@code name}, so that an app's name cannot alter the prompt's text. */
  private static String sanitizeAndQuote(String name) {
    String sanitizedName = name.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}\"]", " ");
    boolean isTooLong = sanitizedName.length() > MAX_NAME_LENGTH;
    return '"'
        + (isTooLong ? sanitizedName.substring(0, MAX_NAME_LENGTH) + "…" : sanitizedName)
        + '"';
  }
}
