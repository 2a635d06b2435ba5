// A GTK 3 window that appends one JSON line to a log for each thing that it receives.
// Arguments: the log's path, then the options as JSON. See ProbeWindow.java.
imports.gi.versions.Gtk = "3.0";
imports.gi.versions.Gdk = "3.0";
const { Gdk, Gio, GLib, Gtk } = imports.gi;

const [logPath, json] = ARGV;
const options = JSON.parse(json);
const log = Gio.File.new_for_path(logPath).append_to(Gio.FileCreateFlags.NONE, null);
const encoder = new TextEncoder();
const report = (event) => log.write_all(encoder.encode(`${JSON.stringify(event)}\n`), null);

const MODIFIERS = { ctrl: 4, shift: 1, alt: 8, meta: 64 };
const held = (event) => Object.keys(MODIFIERS).filter((name) => event.get_state()[1] & MODIFIERS[name]);

GLib.set_prgname("probe");
Gtk.init(null);
Gtk.Settings.get_default().gtk_cursor_blink = false;

function reportPointer(type, name, event) {
  const [, x, y] = event.get_coords();
  const [, screenX, screenY] = event.get_root_coords();
  const target = options.targets.find((t) => x >= t.x && x < t.x + t.size && y >= t.y && y < t.y + t.size);
  const [left, top, screenLeft, screenTop] = [x, y, screenX, screenY].map(Math.floor);
  const place = { x: left, y: top, screenX: screenLeft, screenY: screenTop };
  report({ type, name, modifiers: held(event), time: event.get_time(), ...place, target: target?.name });
  return true;
}

function makeCanvas() {
  const canvas = new Gtk.DrawingArea({ expand: true });
  const { BUTTON_PRESS_MASK, BUTTON_RELEASE_MASK, POINTER_MOTION_MASK, SCROLL_MASK } = Gdk.EventMask;
  canvas.add_events(BUTTON_PRESS_MASK | BUTTON_RELEASE_MASK | POINTER_MOTION_MASK | SCROLL_MASK);
  // GTK would otherwise report only the last motion of each frame.
  canvas.connect("realize", () => canvas.get_window().set_event_compression(false));
  // On Wayland GTK 3 swaps left and right in its discrete scroll events, and only there.
  const smooth = GLib.getenv("WAYLAND_DISPLAY") !== null;
  canvas.add_events(smooth ? Gdk.EventMask.SMOOTH_SCROLL_MASK : 0);
  canvas.connect("realize", () => canvas.get_window().set_event_compression(false));
  canvas.connect("draw", (_, cairo) => {
    const fill = (rgb) => cairo.setSourceRGB((rgb >> 16) / 255, ((rgb >> 8) & 255) / 255, (rgb & 255) / 255);
    fill(options.background);
    cairo.paint();
    for (const target of options.targets) {
      fill(target.rgb);
      cairo.rectangle(target.x, target.y, target.size, target.size);
      cairo.fill();
    }
    cairo.$dispose();
  });
  const button = (event) => ["left", "middle", "right"][event.get_button()[1] - 1];
  const presses = {
    [Gdk.EventType.BUTTON_PRESS]: "press",
    [Gdk.EventType.DOUBLE_BUTTON_PRESS]: "double",
    [Gdk.EventType.TRIPLE_BUTTON_PRESS]: "triple",
  };
  canvas.connect("button-press-event", (_, e) => reportPointer(presses[e.get_event_type()], button(e), e));
  canvas.connect("button-release-event", (_, e) => reportPointer("release", button(e), e));
  canvas.connect("motion-notify-event", (_, e) => reportPointer("motion", "", e));
  canvas.connect("scroll-event", (_, e) => {
    const [, dx, dy] = e.get_scroll_deltas();
    const direction = smooth ? [dy < 0, dy > 0, dx < 0, dx > 0].indexOf(true) : e.get_scroll_direction()[1];
    return direction < 0 || reportPointer("scroll", ["up", "down", "left", "right"][direction], e);
  });
  return canvas;
}

function makeEditor() {
  const editor = new Gtk.TextView({ wrap_mode: Gtk.WrapMode.CHAR });
  editor.get_accessible().set_name("Probe text");
  let due = false;
  editor.buffer.connect("changed", () => {
    if (!due) {
      due = true;
      GLib.idle_add(GLib.PRIORITY_HIGH_IDLE, () => {
        due = false;
        report({ type: "text", name: editor.buffer.text });
        return GLib.SOURCE_REMOVE;
      });
    }
  });
  return editor;
}

const window = new Gtk.Window({ title: options.title, resizable: !options.fixedSize });
if (options.ownDecorations) {
  window.set_titlebar(new Gtk.HeaderBar({ title: options.title, show_close_button: true }));
}
const canvas = makeCanvas();
const editor = makeEditor();
const content = new Gtk.Box({ orientation: Gtk.Orientation.VERTICAL });
content.add(canvas);
content.add(new Gtk.ScrolledWindow({ child: editor, height_request: 60 }));
window.add(content);
window.set_default_size(options.width, options.height);
if (options.position) {
  window.move(...options.position);
}

for (const [signal, type] of [
  ["key-press-event", "key"],
  ["key-release-event", "keyup"],
]) {
  window.connect(signal, (_, event) => {
    report({ type, name: Gdk.keyval_name(event.get_keyval()[1]), modifiers: held(event), time: event.get_time() });
    return false;
  });
}
window.connect("focus-in-event", () => void report({ type: "focus" }));
window.connect("focus-out-event", () => void report({ type: "blur" }));
window.connect("destroy", () => Gtk.main_quit());

const firstDraw = canvas.connect_after("draw", () => {
  canvas.disconnect(firstDraw);
  GLib.idle_add(GLib.PRIORITY_LOW, () => {
    Gdk.Display.get_default().sync();
    const [, screenX, screenY] = canvas.get_window().get_origin();
    report({ type: "ready", name: String(window.get_window().get_xid?.() ?? 0), screenX, screenY });
    return GLib.SOURCE_REMOVE;
  });
});
imports.gi.versions.GdkX11 = "3.0";
void imports.gi.GdkX11;
window.show_all();
editor.grab_focus();
Gtk.main();
