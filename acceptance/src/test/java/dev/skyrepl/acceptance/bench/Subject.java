package dev.skyrepl.acceptance.bench;

import java.util.List;

/** The apps that are measured. */
enum Subject {
  KCALC("kcalc", "KCalc", "+/−", "0"),
  GTK3("gtk3-widget-factory", "gtk3-widget-factory", "togglebutton", "togglebutton"),
  GTK4("gtk4-widget-factory", "GTK Widget Factory", "togglebutton", "togglebutton"),
  CALC("Calc, 1,000 rows", "LibreOffice Calc", "Bold", "Bold"),
  CHROMIUM("Chromium, 5,000 nodes", "Orders", "Order 1", "Order 1"),
  KATE("Kate", "Kate", "New", "SwingForm.java "),
  WRITER("Writer", "LibreOffice Writer", "Bold", "Bold"),
  THUNAR("Thunar", "Thunar", "Search for Files...", "Search for Files...");

  /** Those that the code was tuned on. */
  static final List<Subject> TUNED = List.of(KCALC, GTK3, GTK4, CALC, CHROMIUM);

  final String label;

  /** Part of its window's title. */
  final String title;

  /** The first control of this name is the one that is clicked. */
  final String controlName;

  /** The name, at first, of the element that each click changes. */
  final String witnessName;

  Subject(String label, String title, String controlName, String witnessName) {
    this.label = label;
    this.title = title;
    this.controlName = controlName;
    this.witnessName = witnessName;
  }

  /** The other drivers take seconds a round on the large ones. */
  Rounds rounds() {
    return this == KCALC || this == GTK3 ? Rounds.WARM : Rounds.FEW;
  }
}
