/** The user's persistent settings and grants, stored in one TOML file. */
@NullMarked
package dev.skyrepl.runtime.config;

import org.jspecify.annotations.NullMarked;
