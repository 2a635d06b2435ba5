// A tree, a long table and buttons whose presses show in the title.
import GObject from "gi://GObject";
import Gtk from "gi://Gtk?version=3.0";

Gtk.init(null);

const window = new Gtk.Window({ title: "Lists", default_width: 600, default_height: 400 });
const box = new Gtk.Box({ spacing: 12 });

/**
 * @param {string} name
 * @param {object} model
 * @param {[string, object, string][]} columns each one's title, renderer and attribute
 */
function view(name, model, columns) {
  const made = new Gtk.TreeView({ model });
  made.get_accessible().set_name(name);
  columns.forEach(([title, renderer, attribute], place) => {
    const column = new Gtk.TreeViewColumn({ title });
    column.pack_start(renderer, true);
    column.add_attribute(renderer, attribute, place);
    made.append_column(column);
  });
  const scrolled = new Gtk.ScrolledWindow({ hexpand: true });
  scrolled.add(made);
  box.add(scrolled);
  return made;
}

const foods = new Gtk.TreeStore();
foods.set_column_types([GObject.TYPE_STRING]);

/**
 * @param {object | null} parent
 * @param {string} name
 */
function food(parent, name) {
  const row = foods.append(parent);
  foods.set(row, [0], [name]);
  return row;
}

const fruit = food(null, "Fruit");
food(food(fruit, "Citrus"), "Lemon");
food(fruit, "Pear");
food(null, "Nuts");
view("Foods", foods, [["Food", new Gtk.CellRendererText(), "text"]]).expand_all();

const orders = new Gtk.ListStore();
orders.set_column_types([GObject.TYPE_STRING, GObject.TYPE_BOOLEAN]);
for (let order = 1; order <= 900; order++) {
  orders.set(orders.append(), [0, 1], [`order ${order}`, order % 2 === 0]);
}
view("Orders", orders, [
  ["Order", new Gtk.CellRendererText(), "text"],
  ["Paid", new Gtk.CellRendererToggle(), "active"],
]);

const buttons = new Gtk.Box({ orientation: Gtk.Orientation.VERTICAL, spacing: 12 });
for (const label of ["Approve all", "Approve", "Pear"]) {
  const button = new Gtk.Button({ label });
  button.connect("clicked", () => window.set_title(`pressed ${label}.`));
  buttons.add(button);
}
box.add(buttons);
window.add(box);
window.show_all();
Gtk.main();
