// Controls that are hard to press rightly, in GTK 3 or 4 by the first argument. It prints what happens to each.
import { startGtk } from "./widgets.js";

const { GLib, Gtk, column, show, named, button, checkBox } = startGtk(ARGV[0], ARGV[1]);
const { Gdk, Gio } = imports.gi;
const modern = ARGV[0] === "4";
const window = new Gtk.Window({ title: ARGV[1], default_width: 360 });

function holding(container, child) {
  if (modern) container.set_child(child);
  else container.add(child);
  return container;
}

function covered(lower, upper) {
  const overlay = holding(new Gtk.Overlay(), lower);
  overlay.add_overlay(upper);
  return overlay;
}

// In GTK 3 the dialog runs its own loop, inside the handler that opened it.
function ask(about) {
  const dialog = new Gtk.Dialog({ title: `About ${about}`, transient_for: window, modal: true });
  dialog.add_button("Agree", 1);
  dialog.connect("response", (_, answer) => {
    print(`${about} answered ${answer}`);
    dialog.destroy();
  });
  if (modern) dialog.present();
  else dialog.run();
}

const actions = new Gio.SimpleActionGroup();
function menu(...entries) {
  const model = new Gio.Menu();
  for (const entry of entries) {
    if (Array.isArray(entry)) {
      model.append_submenu(entry[0], menu(...entry.slice(1)));
    } else {
      const action = new Gio.SimpleAction({ name: entry.replace(/\W/g, ""), enabled: entry !== "Locked" });
      action.connect("activate", () => (entry.endsWith("…") ? ask(action.name) : print(`${entry} chosen`)));
      actions.add_action(action);
      model.append(entry, `own.${action.name}`);
    }
  }
  return model;
}
window.insert_action_group("own", actions);
const bar = (modern ? Gtk.PopoverMenuBar : Gtk.MenuBar).new_from_model(
  menu(["File", "Export…", "Locked", ["Recent", "Letter", "Invoice"]]),
);

function dropDown(name, options) {
  const box = modern ? Gtk.DropDown.new_from_strings(options) : new Gtk.ComboBoxText();
  if (!modern) {
    for (const option of options) box.append_text(option);
    box.active = 0;
  }
  box.connect(modern ? "notify::selected" : "changed", () =>
    print(`${name}=${options[modern ? box.selected : box.active]}`),
  );
  return named(box, name);
}

const letters = new Gtk.ListBox({ selection_mode: Gtk.SelectionMode.MULTIPLE, activate_on_single_click: false });
for (const letter of "ABC")
  letters.insert(named(holding(new Gtk.ListBoxRow(), new Gtk.Label({ label: "·" })), letter), -1);
letters.connect("selected-rows-changed", () =>
  print(`rows=[${letters.get_selected_rows().map((row) => "ABC"[row.get_index()])}]`),
);

const notes = named(new Gtk.TextView(), "Notes");
notes.buffer.text = "A 😀 red fox\nand a red hen";
notes.buffer.connect("changed", () => print(`Notes=${notes.buffer.text.replace("\n", "|")};`));

const consent = checkBox("Consent");
consent.connect("toggled", () => ask("Consent"));

const parts = [
  bar,
  covered(button("Save"), button("Delete all")),
  covered(button("Print"), button("Badge", undefined, { halign: Gtk.Align.CENTER })),
  button("Quit", () => ask("Quit")),
  consent,
  dropDown("Fruit", ["Apple", "Pear", "Plum", "Fig"]),
  dropDown(
    "Number",
    Array.from({ length: 120 }, (_, index) => `No ${index}`),
  ),
  letters,
  notes,
  holding(
    new Gtk.ScrolledWindow({ height_request: 100 }),
    column(...Array.from({ length: 40 }, (_, index) => button(`Row ${index}`))),
  ),
  button(`Delete "Bobby taxes"`),
  button(`Delete "Bob's draft"`),
];

if (!modern) {
  const pad = named(holding(new Gtk.EventBox(), new Gtk.Label({ label: "·" })), "Pad");
  pad.connect("button-press-event", (_, event) => {
    const double = event.get_event_type() === Gdk.EventType.DOUBLE_BUTTON_PRESS;
    const shifted = event.get_state()[1] & Gdk.ModifierType.SHIFT_MASK;
    print(`Pad ${event.get_button()[1]}${double ? " double" : ""}${shifted ? " shift" : ""};`);
  });
  const [card, tray] = [button("Card"), button("Tray")];
  const targets = [Gtk.TargetEntry.new("text/plain", 0, 0)];
  card.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, targets, Gdk.DragAction.COPY);
  tray.drag_dest_set(Gtk.DestDefaults.ALL, targets, Gdk.DragAction.COPY);
  tray.connect("drag-drop", () => print("Card dropped"));
  const bubble = holding(new Gtk.Popover(), button("Inside"));
  const opener = button("Bubble", () => bubble.show_all());
  bubble.relative_to = opener;
  parts.push(pad, card, tray, opener);
}

show(window, column(...parts));
new GLib.MainLoop(null, false).run();
