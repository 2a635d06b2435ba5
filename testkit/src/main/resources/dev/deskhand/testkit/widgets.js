// The parts of a form, in GTK 3 or 4. Each prints one line for what happens to it.

/** Starts that major version of GTK, for a program of that name. */
export function startGtk(version, program) {
  imports.gi.versions.Gtk = `${version}.0`;
  const { GLib, GObject, Gtk } = imports.gi;
  const modern = version === "4";

  GLib.set_prgname(program);
  GLib.set_application_name(program);
  if (modern) Gtk.init();
  else Gtk.init(null);

  function column(...children) {
    const box = new Gtk.Box({ orientation: Gtk.Orientation.VERTICAL, spacing: 4 });
    for (const child of children) {
      if (modern) box.append(child);
      else box.add(child);
    }
    return box;
  }

  function show(window, content) {
    if (modern) window.set_child(content);
    else window.add(content);
    if (!modern) content.show_all();
    window.present();
  }

  function named(widget, name) {
    if (modern) {
      const value = new GObject.Value();
      value.init(GObject.TYPE_STRING);
      value.set_string(name);
      widget.update_property([Gtk.AccessibleProperty.LABEL], [value]);
    } else {
      widget.get_accessible().set_name(name);
    }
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

  function checkBox(label) {
    const widget = new Gtk.CheckButton({ label });
    widget.connect("toggled", () => print(`${label}=${widget.active}`));
    return widget;
  }

  return { GLib, Gtk, column, show, named, field, button, checkBox };
}
