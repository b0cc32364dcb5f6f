package dev.skyrepl.helper.x11;

import org.jspecify.annotations.Nullable;

/** The requests that we make, numbered as in the X protocol and its extensions. */
enum Op {
  CREATE_WINDOW(1),
  CHANGE_WINDOW_ATTRIBUTES(2),
  GET_WINDOW_ATTRIBUTES(3),
  MAP_WINDOW(8),
  GET_GEOMETRY(14),
  QUERY_TREE(15),
  INTERN_ATOM(16),
  CHANGE_PROPERTY(18),
  GET_PROPERTY(20),
  SEND_EVENT(25),
  TRANSLATE_COORDINATES(40),
  GET_INPUT_FOCUS(43),
  FREE_PIXMAP(54),
  GET_IMAGE(73),
  QUERY_EXTENSION(98),
  COMPOSITE_QUERY_VERSION("Composite", 0),
  COMPOSITE_REDIRECT_WINDOW("Composite", 1),
  COMPOSITE_NAME_WINDOW_PIXMAP("Composite", 6),
  DAMAGE_QUERY_VERSION("DAMAGE", 0),
  DAMAGE_CREATE("DAMAGE", 1),
  DAMAGE_SUBTRACT("DAMAGE", 3),
  RES_QUERY_CLIENT_IDS("X-Resource", 4),
  SHM_ATTACH("MIT-SHM", 1),
  SHM_DETACH("MIT-SHM", 2),
  SHM_GET_IMAGE("MIT-SHM", 4);

  /** Null for the core protocol. */
  final @Nullable String extension;

  final int code;

  Op(int code) {
    this(null, code);
  }

  Op(@Nullable String extension, int code) {
    this.extension = extension;
    this.code = code;
  }
}
