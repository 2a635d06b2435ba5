// GTK 3 controls that are out of sight, or that act only at a key. It prints what happens to each.
import { startGtk } from "./widgets.js";

const { GLib, Gtk, column, show, named, field, button } = startGtk("3", "tucked");
const { Gio } = imports.gi;
const window = new Gtk.Window({ title: "tucked", default_width: 400 });

function notebook(pages) {
  const book = new Gtk.Notebook();
  for (const [label, page] of Object.entries(pages)) book.append_page(page, new Gtk.Label({ label }));
  return book;
}
const tabs = notebook({
  Front: button("Plain"),
  Back: notebook({ Near: button("Close by"), Far: button("Deep") }),
});

const buried = button("Buried", undefined, { no_show_all: true });

const actions = new Gio.SimpleActionGroup();
const archive = new Gio.SimpleAction({ name: "archive" });
archive.connect("activate", () => print("Archive chosen"));
actions.add_action(archive);
window.insert_action_group("own", actions);
const model = new Gio.Menu();
model.append("Archive", "own.archive");

const zoom = named(Gtk.ComboBoxText.new_with_entry(), "Zoom");
zoom.get_child().connect("activate", (entry) => print(`Zoom applied ${entry.text}`));
const item = new Gtk.ToolItem();
item.add(zoom);
const toolbar = new Gtk.Toolbar({ show_arrow: false });
toolbar.add(item);

// A sheet that is only drawn, under its name box.
const sheet = new Gtk.DrawingArea({ can_focus: true, height_request: 120 });
const place = new Gtk.Entry({ text: "A1" });
place.connect("activate", () => {
  print(`Went to ${place.text}`);
  sheet.grab_focus();
});

const more = named(new Gtk.MenuButton({ menu_model: model }), "More");
show(window, column(toolbar, more, tabs, buried, place, sheet, field("Remark")));
new GLib.MainLoop(null, false).run();
