// A GTK 3 window that takes its time over some keys, as real programs do, and logs what it has done.
// Arguments: its title, which also names the log; then "splash" or "unmarked" to show a splash screen first.
imports.gi.versions.Gtk = "3.0";
imports.gi.versions.Gdk = "3.0";
const { Gdk, Gio, GLib, Gtk } = imports.gi;
const [title, opening] = ARGV;
const log = Gio.File.new_for_path(`exchange/${title}.log`).append_to(Gio.FileCreateFlags.NONE, null);
const say = (word) => log.write_all(new TextEncoder().encode(`${word} `), null);

GLib.set_prgname(title);
Gtk.init(null);
const window = new Gtk.Window({ title, default_width: 400, default_height: 300 });
const status = new Gtk.Label({ label: "Ready" });
const canvas = new Gtk.DrawingArea({ expand: true });
const field = new Gtk.Entry();
const menu = new Gtk.Menu();
let colour = [1, 1, 1];

canvas.connect("draw", (_, cairo) => {
  cairo.setSourceRGB(...colour);
  cairo.paint();
  cairo.$dispose();
});
field.connect("changed", () => say(`text=${field.text}`));
menu.add(new Gtk.MenuItem({ label: "Nothing" }));
menu.connect("deactivate", () => say("closed"));
menu.show_all();

/** Works in slices, only when no event waits, so that pings are answered all along. */
function whenIdle(finish) {
  let slices = 15;
  GLib.idle_add(GLib.PRIORITY_LOW, () => {
    for (const end = GLib.get_monotonic_time() + 8000; GLib.get_monotonic_time() < end; );
    if (--slices === 0) {
      finish();
    }
    return slices > 0;
  });
}

function after(millis, work) {
  GLib.timeout_add(GLib.PRIORITY_DEFAULT, millis, () => work() === true);
}

function openLater() {
  const later = new Gtk.Window({ title: `${title} report`, transient_for: window });
  const close = new Gtk.Button({ label: "Dismiss" });
  close.connect("clicked", () => after(300, () => later.destroy()));
  later.add(close);
  later.show_all();
}

const keys = {
  F1: () => whenIdle(() => say("slow")),
  F2: () => say("quick"),
  F3: () =>
    whenIdle(() => {
      colour = [1, 0, 0];
      canvas.queue_draw();
    }),
  F4: () => {
    say("frozen");
    GLib.usleep(600_000_000);
  },
  F5: () => after(500, openLater),
  F6: () => menu.popup_at_widget(status, Gdk.Gravity.SOUTH, Gdk.Gravity.NORTH, null),
  F7: () => {
    let percent = 0;
    after(40, () => {
      percent += 5;
      status.label = percent < 100 ? `Copying ${percent} of 100` : "All copied";
      return percent < 100 || void say("copied");
    });
  },
};
window.connect("key-press-event", (_, event) => {
  keys[Gdk.keyval_name(event.get_keyval()[1])]?.();
  return false;
});

const content = new Gtk.Box({ orientation: Gtk.Orientation.VERTICAL });
for (const child of [field, status, canvas]) {
  content.add(child);
}
window.add(content);
window.connect("destroy", () => Gtk.main_quit());

if (opening) {
  const splash = new Gtk.Window({ title: opening === "splash" ? title : "Loading", decorated: false });
  splash.type_hint = opening === "splash" ? Gdk.WindowTypeHint.SPLASHSCREEN : Gdk.WindowTypeHint.NORMAL;
  splash.show_all();
  after(500, () => {
    splash.destroy();
    window.show_all();
  });
} else {
  window.show_all();
}
Gtk.main();
