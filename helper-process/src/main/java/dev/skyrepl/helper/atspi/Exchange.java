package dev.skyrepl.helper.atspi;

import dev.skyrepl.helper.backend.Accessibility;
import dev.skyrepl.helper.dbus.Body;
import dev.skyrepl.helper.dbus.Member;
import dev.skyrepl.helper.dbus.Pipeline;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@link Pipeline} to one app, addressed by its objects. */
final class Exchange {
  private final App app;
  private final Pipeline pipeline;

  Exchange(App app, Pipeline pipeline) {
    this.app = app;
    this.pipeline = pipeline;
  }

  Accessibility.Toolkit toolkit() {
    return app.toolkit();
  }

  /**
   * The coordinate type to ask in: the screen's, except for GTK4, which knows only its window's.
   */
  int coordinates() {
    return toolkit() == Accessibility.Toolkit.GTK4 ? Atspi.WINDOW : Atspi.SCREEN;
  }

  void ask(Ref object, Member member, Consumer<Body> handler, Object... args) {
    pipeline.ask(app.addressOf(object), member, handler, args);
  }

  /** Asks for another object. The handler does not run for a null reference. */
  void follow(Ref object, Member member, Consumer<Ref> handler, Object... args) {
    ask(
        object,
        member,
        body -> {
          Ref found = Ref.read(body);
          if (!found.isNull()) {
            handler.accept(found);
          }
        },
        args);
  }

  <T> Optional<T> get(Ref object, Member member, Function<Body, T> reader, Object... args) {
    return pipeline.get(app.addressOf(object), member, reader, args);
  }

  void run() {
    pipeline.run();
  }
}
