// A form in GTK 3 or 4, by the first argument. It prints one line for each thing that happens to it.
import { startGtk } from "./widgets.js";

const { GLib, Gtk, column, show, named, field, button, checkBox } = startGtk(ARGV[0], ARGV[1]);
const window = new Gtk.Window({ title: ARGV[1], default_width: 360 });

const stubborn = checkBox("Stubborn");
stubborn.connect("toggled", () => stubborn.set_active(false));

const volume = named(Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 100, 1), "Volume");
volume.connect("value-changed", () => print(`Volume=${volume.get_value()}`));

const details = new Gtk.Expander({ label: "Details", child: new Gtk.Label({ label: "The small print" }) });
details.connect("notify::expanded", () => print(`Details=${details.expanded}`));

const pages = new Gtk.Notebook();
for (const name of ["First", "Second"]) {
  pages.append_page(column(button(`On ${name}`)), new Gtk.Label({ label: name }));
}
pages.connect("switch-page", (_notebook, _page, index) => print(`page=${index}`));

const colour = named(new Gtk.ComboBoxText(), "Colour");
for (const name of ["Red", "Green", "Blue"]) colour.append_text(name);
colour.set_active(0);
colour.connect("changed", () => print(`Colour=${colour.get_active_text()}`));

const spinner = new Gtk.Spinner();

function ask() {
  const dialog = new Gtk.Window({ title: "Question", transient_for: window, modal: true });
  show(
    dialog,
    column(
      new Gtk.Label({ label: "Really?" }),
      button("Yes", () => dialog.destroy()),
    ),
  );
}

show(
  window,
  column(
    field("Name"),
    field("City"),
    field("Key", { visibility: false, input_purpose: Gtk.InputPurpose.PASSWORD }),
    field("Short", { max_length: 3 }),
    checkBox("Subscribe"),
    stubborn,
    volume,
    colour,
    details,
    pages,
    button("Save"),
    button("Locked", undefined, { sensitive: false }),
    button("Ask", ask),
    button("Vanish", (widget) => widget.get_parent().remove(widget)),
    button("Spin", () => spinner.start()),
    spinner,
  ),
);
new GLib.MainLoop(null, false).run();
