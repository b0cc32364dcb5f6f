package dev.skyrepl.helper.act;

import dev.skyrepl.helper.backend.Accessibility;
import dev.skyrepl.helper.backend.Changes;
import dev.skyrepl.helper.backend.Controls;
import dev.skyrepl.helper.backend.Input;
import dev.skyrepl.helper.backend.Routes;
import dev.skyrepl.helper.backend.WindowControl;
import dev.skyrepl.helper.backend.WindowSystem;
import dev.skyrepl.helper.inspect.Witnesses;
import dev.skyrepl.helper.observe.Indexes;
import dev.skyrepl.helper.observe.Observer;
import dev.skyrepl.helper.observe.States;
import dev.skyrepl.helper.policy.Gate;
import dev.skyrepl.helper.select.Locator;

/** The parts of the helper that actions work with. */
public record Desk(
    WindowSystem windows,
    WindowControl control,
    Input input,
    Routes routes,
    Accessibility accessibility,
    Controls controls,
    Changes changes,
    Gate gate,
    Observer observer,
    Indexes indexes,
    Locator locator,
    Witnesses witnesses,
    States states) {}
