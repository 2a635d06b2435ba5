// A GTK 3 window whose button and menu item each run a dialog's loop inside their handler.
import { startGtk } from "./widgets.js";

const { Gtk, column, show, button } = startGtk("3", "modal");
const window = new Gtk.Window({ title: "modal" });
const status = new Gtk.Label({ label: "Not asked" });

function ask() {
  const dialog = new Gtk.Dialog({ title: "Terms", transient_for: window });
  dialog.add_button("Agree", 1);
  if (dialog.run() === 1) status.label = "Agreed";
  dialog.destroy();
}

const item = new Gtk.MenuItem({ label: "Terms" });
item.connect("activate", ask);
const bar = new Gtk.MenuBar();
bar.append(item);
show(window, column(bar, button("Ask", ask), status));
Gtk.main();
