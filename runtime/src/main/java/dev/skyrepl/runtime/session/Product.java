package dev.skyrepl.runtime.session;

import static java.util.Objects.requireNonNullElse;

/** Facts about this build. */
public final class Product {
  private Product() {}

  public static String version() {
    return requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
