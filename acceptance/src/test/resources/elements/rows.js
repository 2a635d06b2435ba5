// A list of 10,000 rows in GTK 3 or 4, by the first argument, with buttons that scroll it and hang the program.
imports.gi.versions.Gtk = `${ARGV[0]}.0`;
const { GLib, GObject, Gtk } = imports.gi;
const modern = ARGV[0] === "4";
const names = Array.from({ length: 10000 }, (_, index) => `Row ${index}`);

GLib.set_prgname(ARGV[1]);
if (modern) Gtk.init();
else Gtk.init(null);

function treeView() {
  const model = new Gtk.ListStore();
  model.set_column_types([GObject.TYPE_STRING]);
  for (const name of names) model.set(model.append(), [0], [name]);
  const view = new Gtk.TreeView({ model });
  const column = new Gtk.TreeViewColumn({ title: "Rows" });
  const cell = new Gtk.CellRendererText();
  column.pack_start(cell, true);
  column.add_attribute(cell, "text", 0);
  view.append_column(column);
  view.get_selection().connect("changed", (selection) => {
    const [any, , row] = selection.get_selected();
    if (any) print(`selected ${model.get_value(row, 0)}`);
  });
  return view;
}

const labels = new Set();

function listView() {
  const factory = new Gtk.SignalListItemFactory();
  factory.connect("setup", (_factory, item) => item.set_child(new Gtk.Label()));
  factory.connect("bind", (_factory, item) => {
    labels.add(item.get_child());
    item.get_child().set_label(item.get_item().string);
  });
  return new Gtk.ListView({ factory, model: Gtk.SingleSelection.new(Gtk.StringList.new(names)) });
}

const pane = new Gtk.ScrolledWindow({ child: modern ? listView() : treeView(), vexpand: true });
const middle = new Gtk.Button({ label: "Middle" });
middle.connect("clicked", () => {
  // GTK 4.8 shows no rows at all after so long a jump, so there the same widgets are given other rows directly.
  if (modern) for (const label of labels) label.set_label(`Row ${5000 + (Number(label.label.slice(4)) % 5000)}`);
  else pane.vadjustment.set_value(pane.vadjustment.upper / 2);
});
const hang = new Gtk.Button({ label: "Hang" });
const field = new Gtk.Entry();
field.connect("changed", () => {
  print("hanging");
  GLib.usleep(600e6);
});
hang.connect("clicked", () => field.set_text("now"));

const box = new Gtk.Box({ orientation: Gtk.Orientation.VERTICAL });
for (const child of [pane, middle, hang, field]) {
  if (modern) box.append(child);
  else box.add(child);
}
const window = new Gtk.Window({ title: ARGV[1], child: box, default_width: 300, default_height: 500 });
if (!modern) box.show_all();
window.present();
new GLib.MainLoop(null, false).run();
