// A program that speaks AT-SPI by hand, to do what the toolkits here do not: it registers two application roots, the
// first empty, claims a table of two billion cells, contains itself, and parks buttons where nobody can see them.
const { Gio, GLib } = imports.gi;
// With the argument "dying", it ends in the middle of the first read.
const dying = ARGV[0] === "dying";
const BASE = "/org/a11y/atspi/accessible/";
const SHOWN = (1 << 8) | (1 << 24) | (1 << 25) | (1 << 30);

const method = (name, takes, gives) =>
  `<method name="${name}">${takes ? `<arg type="${takes}"/>` : ""}<arg type="${gives}" direction="out"/></method>`;
const property = (name, type) => `<property name="${name}" type="${type}" access="read"/>`;
const ACCESSIBLE = `<node><interface name="org.a11y.atspi.Accessible">
  ${property("Name", "s")}${property("ChildCount", "i")}${property("Parent", "(so)")}
  ${method("GetRole", "", "u")}${method("GetState", "", "au")}${method("GetInterfaces", "", "as")}
  ${method("GetChildren", "", "a(so)")}${method("GetChildAtIndex", "i", "(so)")}</interface></node>`;
const COMPONENT = `<node><interface name="org.a11y.atspi.Component">
  ${method("GetExtents", "u", "(iiii)")}</interface></node>`;

const call = (bus, name, path, type, member, values = null) =>
  bus.call_sync(name, path, type, member, values, null, 0, -1, null).deepUnpack();
const [address] = call(Gio.DBus.session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress");
const exported = new Map();

function expose(bus, id, parent, { role, name = "", box = [10, 10, 300, 300], children = {}, cells = 0 }) {
  const reference = (other) => [bus.unique_name, BASE + other];
  if (exported.has(reference(id).join())) return reference(id);
  const node = {
    Name: name,
    ChildCount: cells || Object.keys(children).length,
    Parent: reference(parent),
    GetRole: () => role,
    GetState: () => [SHOWN, 0],
    GetInterfaces: () => ["org.a11y.atspi.Accessible", "org.a11y.atspi.Component"],
    GetExtents: () => {
      if (dying && name === "Plain") {
        print("ending");
        imports.system.exit(1);
      }
      return box;
    },
    GetChildren: () => {
      if (cells) print("asked for every cell");
      return Object.entries(children).map(([child, facts]) => expose(bus, child, id, facts));
    },
    GetChildAtIndex: (index) => expose(bus, `cell${index}`, id, { role: 56, name: `Cell ${index}` }),
  };
  const faces = [ACCESSIBLE, COMPONENT].map((face) => Gio.DBusExportedObject.wrapJSObject(face, node));
  for (const face of faces) face.export(bus, BASE + id);
  exported.set(reference(id).join(), faces);
  return reference(id);
}

const contents = {
  plain: { role: 43, name: "Plain", box: [20, 20, 80, 30] },
  flat: { role: 43, name: "Flat", box: [20, 60, 0, 0] },
  parked: { role: 43, name: "Parked", box: [-2147483648, -2147483648, 80, 30] },
  away: { role: 43, name: "Away", box: [-30000, -30000, 80, 30] },
  loop: { role: 39, name: "Loop", children: { frame: {} } },
  sheet: { role: 55, name: "Sheet", cells: 2_000_000_000 },
};
for (const children of [{}, { frame: { role: 23, name: "Odd", children: contents } }]) {
  const bus = Gio.DBusConnection.new_for_address_sync(address, 9, null, null);
  const root = expose(bus, "root", "root", { role: 75, name: dying ? "dying" : "odd", children });
  const plug = new GLib.Variant("((so))", [root]);
  call(bus, "org.a11y.atspi.Registry", `${BASE}root`, "org.a11y.atspi.Socket", "Embed", plug);
}
print("ready");
new GLib.MainLoop(null, false).run();
