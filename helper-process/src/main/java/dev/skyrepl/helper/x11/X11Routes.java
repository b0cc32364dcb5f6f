package dev.skyrepl.helper.x11;

import dev.skyrepl.helper.backend.Accessibility.Toolkit;
import dev.skyrepl.helper.backend.NativeWindow;
import dev.skyrepl.helper.backend.Routes;
import dev.skyrepl.helper.tree.Node;
import java.util.Optional;
import java.util.Set;

/** Which events each toolkit takes from an X server while its window is in the background. */
public final class X11Routes implements Routes {
  @Override
  public Optional<String> obstacle(NativeWindow window, Toolkit toolkit) {
    if (window.classNames().contains("XTerm")) {
      return Optional.of("xterm ignores events that come from another program");
    }
    if (toolkit == Toolkit.SWING) {
      return Optional.of("Swing would take the user's keyboard focus");
    }
    // SendEvent cannot carry an XInput 2 event.
    return toolkit == Toolkit.GTK4
        ? Optional.of("GTK 4 takes keys and pointer events from real devices only")
        : Routes.super.obstacle(window, toolkit);
  }

  @Override
  public Set<Limitation> getLimitations(NativeWindow window, Toolkit toolkit) {
    return switch (toolkit) {
      // GTK abandons a menu whose grab fails. Qt and the browsers show it anyway.
      // GDK starts no implicit grab for a synthetic press.
      case GTK2, GTK3 ->
          Set.of(Limitation.MENUS, Limitation.DRAG_AND_DROP, Limitation.DRAG_OUTSIDE_WIDGET);
      case GTK4, LIBREOFFICE -> Set.of(Limitation.MENUS, Limitation.DRAG_AND_DROP);
      // Qt reads the wheel from XInput 2 events only.
      case QT -> Set.of(Limitation.WHEEL);
      case CHROMIUM, FIREFOX, SWING, UNKNOWN -> Set.of(Limitation.DRAG_AND_DROP);
    };
  }

  @Override
  public boolean writesWithoutKeys(NativeWindow window, Toolkit toolkit) {
    return toolkit == Toolkit.GTK4 || toolkit == Toolkit.SWING;
  }

  @Override
  public boolean scrollsByAccessibility(Toolkit toolkit, Node view) {
    return toolkit == Toolkit.QT || toolkit == Toolkit.GTK4;
  }
}
