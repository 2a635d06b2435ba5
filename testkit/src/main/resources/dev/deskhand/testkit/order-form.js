// A small GTK 3 form, named by the first argument. It prints one line for each thing that happens to it.
// With a second argument of "changed", it has "Save as" in place of "Save".
import { startGtk } from "./widgets.js";

const { GLib, Gtk, column, named, field, button, checkBox } = startGtk("3", ARGV[0]);
const window = new Gtk.Window({ title: ARGV[0], default_width: 320 });
const name = field("Name");
const status = new Gtk.Label({ label: "Nothing yet" });

const pad = named(new Gtk.DrawingArea({ height_request: 50 }), "Pad");
pad.add_events(imports.gi.Gdk.EventMask.BUTTON_PRESS_MASK);
pad.connect("button-press-event", (_, event) =>
  print(`Pad ${event.get_button()[1]} at ${event.get_coords().slice(1)}`),
);

let count = 0;
function ask() {
  const dialog = new Gtk.Window({ title: "Question", transient_for: window, modal: true });
  dialog.add(column(button("Yes", () => dialog.destroy())));
  dialog.show_all();
}

window.add(
  column(
    name,
    field("City"),
    field("Key", { visibility: false }),
    field("Serial", { editable: false }),
    checkBox("Urgent"),
    button(ARGV[1] === "changed" ? "Save as" : "Save", () => status.set_label(`Saved for ${name.text}`)),
    button("Count", () => status.set_label(`Counted ${++count}`)),
    button("Ask", ask),
    button("Vanish", (widget) => widget.destroy()),
    button("Idle A"),
    button("Idle B"),
    button("Locked", undefined, { sensitive: false }),
    pad,
    status,
  ),
);
window.show_all();
GLib.idle_add(GLib.PRIORITY_LOW, () => print("ready"));
Gtk.main();
