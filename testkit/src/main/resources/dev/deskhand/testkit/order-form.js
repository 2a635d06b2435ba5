// A small GTK 3 form, named by the first argument. It prints one line for each thing that happens to it.
// With a second argument of "changed", it has "Save as" in place of "Save".
imports.gi.versions.Gtk = "3.0";
const { GLib, Gtk } = imports.gi;

GLib.set_prgname(ARGV[0]);
GLib.set_application_name(ARGV[0]);
Gtk.init(null);

function column(...children) {
  const box = new Gtk.Box({ orientation: Gtk.Orientation.VERTICAL, spacing: 4 });
  for (const child of children) box.add(child);
  return box;
}

function named(widget, name) {
  widget.get_accessible().set_name(name);
  return widget;
}

function field(name, options = {}) {
  const entry = named(new Gtk.Entry(options), name);
  entry.connect("changed", () => print(`${name}=${entry.text}`));
  return entry;
}

function button(label, then = () => {}, options = {}) {
  const widget = new Gtk.Button({ label, ...options });
  widget.connect("clicked", () => {
    print(`${label} pressed`);
    then(widget);
  });
  return widget;
}

const window = new Gtk.Window({ title: ARGV[0], default_width: 320 });
const name = field("Name");
const status = new Gtk.Label({ label: "Nothing yet" });
const urgent = new Gtk.CheckButton({ label: "Urgent" });
urgent.connect("toggled", () => print(`Urgent=${urgent.active}`));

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
    urgent,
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
