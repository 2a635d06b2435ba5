// Fills the screen with text that scrolls 30 times a second.
imports.gi.versions.Gtk = "3.0";
const { GLib, Gtk } = imports.gi;

Gtk.init(null);
const line = (number) => `${number}: ${"the quick brown fox jumps over the lazy dog ".repeat(1 + (number % 3))}`;
const label = new Gtk.Label({ label: Array.from({ length: 400 }, (_, number) => line(number)).join("\n"), xalign: 0 });
const scroller = new Gtk.ScrolledWindow({ child: label });
const window = new Gtk.Window({ title: "Scrolling", child: scroller });
window.maximize();
window.show_all();

GLib.timeout_add(GLib.PRIORITY_DEFAULT, 33, () => {
  const place = scroller.vadjustment;
  place.value = (place.value + 5) % Math.max(1, place.upper - place.page_size);
  return GLib.SOURCE_CONTINUE;
});
Gtk.main();
