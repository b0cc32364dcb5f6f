package dev.skyrepl.acceptance.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skyrepl.acceptance.fixture.FixtureForm;
import dev.skyrepl.acceptance.fixture.Toolkit;
import dev.skyrepl.acceptance.fixture.WindowFinder;
import dev.skyrepl.acceptance.harness.ServerProcess;
import dev.skyrepl.acceptance.harness.TestDesktop;
import java.util.List;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** The same form reads the same in every toolkit. Each test leaves the form as it found it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@SuppressWarnings("NullAway.Init") // Each invocation of the class sets them.
public abstract class SameForm {
  @Parameter(0)
  protected Toolkit toolkit;

  protected FixtureForm form;

  private final TestDesktop desktop;
  private final ServerProcess server;
  private View view;

  protected SameForm(TestDesktop desktop, ServerProcess server) {
    this.desktop = desktop;
    this.server = server;
  }

  protected FixtureForm start(Toolkit chosen) {
    return FixtureForm.start(desktop, chosen);
  }

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void startForm() {
    form = start(toolkit);
    view = View.of(desktop, server, form);
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  void closeForm() {
    form.close();
  }

  @Test
  void hasTheSameRolesNamesValuesAndStates() {
    // What these toolkits do not tell apart: docs/observing.md lists it.
    String radio = hasGtk48Roles() ? "check box" : "radio button";
    String toggle =
        switch (toolkit) {
          case GTK4 -> hasGtk48Roles() ? "button" : "toggle button";
          case FIREFOX ->
              view.find("{name: 'Bold'}").path(0).path("role").asText().equals("button")
                  ? "button"
                  : "toggle button";
          case QT5, QT6 -> "check box";
          default -> "toggle button";
        };
    List<String> lines =
        view.lines().stream().map(line -> line.replaceAll(" \\(focused\\)|focused, ", "")).toList();

    assertThat(lines)
        .containsSubsequence(
            "text field Name",
            "text field Notes",
            "password field Password",
            "text field (readonly) Serial Value: SN-1234",
            "combo box Colour Value: Red",
            "slider Volume Value: 30",
            "spin button Copies Value: 1",
            "check box Wrap",
            radio + " (checked) Small",
            radio + " Large",
            toggle + " Bold",
            "button Count",
            "text Count: 0",
            "button Refresh",
            "button Dead",
            "button (disabled) Disabled",
            "button Open Dialog")
        .containsSequence("menu bar", "menu File", "menu Edit")
        .containsSequence("tab list", "tab (selected) General", "tab Advanced", "text General page")
        .containsSequence(
            "table People",
            "row",
            "column header Name",
            "column header Age",
            "row",
            "cell Ada",
            "cell 36")
        .containsSequence(
            "list Items Secondary Actions: Scroll Down", "list item Item 1", "list item Item 2")
        .doesNotContain(
            "text Name:", "check box Verbose", "menu item Save", "list item Item 100", "group");
  }

  private boolean hasGtk48Roles() {
    return toolkit == Toolkit.GTK4 && form.getGtk4MinorVersion() < 10;
  }

  @Test
  void oneScriptOfSelectorsFindsEachControlOnce() {
    for (String selector :
        List.of(
            "{role: 'textbox', name: 'name:'}",
            "{role: 'text field', value: 'SN-1234', state: 'readonly'}",
            "{role: 'combobox', name: 'Colour', value: 'Red'}",
            "{role: 'radio button', name: 'Small', state: 'checked'}",
            "{role: 'toggle button', name: 'Bold', state: '!pressed'}",
            "{role: 'button', name: /^open d/i}",
            "{role: 'button', name: 'Disabled', state: 'disabled'}",
            "{text: 'Count: 0'}",
            "{role: 'cell', nth: 1, within: {role: 'row', text: 'Grace'}, name: /./}",
            "{role: 'list item', name: 'Item 180', state: 'offscreen'}")) {
      assertThat(view.find(selector)).as(selector).hasSize(1);
    }
  }

  @Test
  void readsItsTableAndItsWholeList() {
    assertThat(view.call("read_table", "element: {role: 'table'}").toString())
        .contains("[\"Ada\",\"36\"],[\"Grace\",\"45\"],[\"Linus\",\"28\"]")
        .startsWith("[[\"Name\",\"Age\"]");
    JsonNode items = view.call("read_table", "element: {role: 'list', name: 'Items'}");
    assertThat(items).hasSize(200);
    assertThat(items.path(199).toString()).isEqualTo("[\"Item 200\"]");
  }

  @Test
  void thePasswordIsInNoAnswerAndMatchesNothing() {
    String password = "{role: 'password field'}";
    assertThat(view.find("{text: /hunter/}")).isEmpty();
    assertThat(view.find("{value: '" + FixtureForm.INITIAL_PASSWORD + "'}")).isEmpty();
    assertThat(
            List.of(
                view.accessibility(""),
                view.accessibility("query: 'unter2'"),
                view.accessibility("root: {element: " + password + "}"),
                view.find(password),
                view.call("read_text", ""),
                view.error("read_text", "element: " + password),
                view.error("wait_for", "element: {name: 'Passwort'}, timeout_ms: 0")))
        .allSatisfy(answer -> assertThat(answer.toString()).doesNotContain("hunter"));
  }

  @Test
  void indexesStayWithTheirElements() {
    view.tree();
    assertThat(view.tree("diff: true, fresh: true")).doesNotContain("\n+ ", "\n- ");
  }

  @Test
  void aHiddenTabIsLeftOutAlsoOnceItHasBeenShown() {
    view.click("{role: 'tab', name: 'Advanced'}", 1);
    view.await("{name: 'Verbose'}");
    view.awaitGone("{text: 'General page'}");
    view.click("{role: 'tab', name: 'General'}", 1);
    view.await("{text: 'General page'}");
    view.awaitGone("{name: 'Verbose'}");
  }

  @Test
  void aListThatIsScrolledFarShowsItsLastItems() {
    view.click("{role: 'list', name: 'Items'}", 5);
    view.wheel(150);
    view.await("{name: 'Item 200', state: '!offscreen'}");
    assertThat(view.lines())
        .anyMatch(line -> line.matches("list .*Items Secondary Actions: Scroll Up.*"))
        .doesNotContain("list item Item 1");
    view.wheel(-200);
    WindowFinder.awaitCondition()
        .until(() -> view.lines().contains("list Items Secondary Actions: Scroll Down"));
  }

  @Test
  void aContextMenuCanBeSeenAndItsBoundsHit() {
    view.click("{name: 'Right-click here'}", 3);
    JsonNode item = view.await("{role: 'menu item', name: 'Archive'}").path("bounds");

    if (desktop.getWaylandSession().isPresent()) {
      // Nobody knows where a popup lies there, so it has no bounds to hit.
      assertThat(item.path("width").asInt(-1)).isZero();
      view.call("click", "element: {name: 'Archive'}, delivery_mode: 'foreground'");
    } else {
      hit(item);
    }
    form.awaitEvent("menu", "Archive");
    view.awaitGone("{name: 'Archive'}");
  }

  private void hit(JsonNode item) {
    // Swing draws a menu that fits into its window there, as a page does.
    if (!toolkit.isBrowser() && toolkit != Toolkit.SWING) {
      JsonNode menu =
          WindowFinder.awaitCondition()
              .until(
                  () -> view.call("get_window_state", "").path("screenshots"),
                  shots -> shots.size() == 2)
              .path(1);
      assertThat(item.path("y").asInt() - menu.path("originY").asInt())
          .isBetween(0, menu.path("height").asInt());
      assertThat(menu.path("zIndex").asInt()).isEqualTo(1);
    }
    view.clickInPlace("{role: 'menu item', name: 'Archive'}", 1);
  }

  @Test
  void anOpenModalComesFirst() {
    view.click("{name: 'Open Dialog'}", 1);
    view.await("{role: 'button', name: 'Cancel'}");

    List<String> lines = view.lines();
    int dialog = toolkit.isBrowser() ? lines.indexOf("dialog (modal) Confirm") : 0;
    assertThat(lines.get(dialog)).matches("dialog .*Confirm");
    assertThat(lines.subList(dialog, dialog + 4))
        .anyMatch(line -> line.matches("text field .*Reason"));
    view.clickInPlace("{role: 'button', name: 'Cancel'}", 1);
    form.awaitEvent("dialog", "Cancel");
    view.awaitGone("{role: 'dialog'}");
  }
}
