import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";

ModuleRegistry.registerModules([AllCommunityModule]);
document.querySelector("main").innerHTML = `<h1>Orders</h1><div id=grid style="width:900px;height:500px"></div>`;
const cities = ["Bergen", "Lyon", "Porto", "Graz", "Turku"];
// No two amounts are equal, so a sort has one right answer.
const rowData = Array.from({ length: 5000 }, (_, index) => ({
  order: index + 1,
  customer: `Customer ${index + 1}`,
  city: cities[index % cities.length],
  amount: ((index + 1) * 7919) % 10007,
}));
const columnDefs = Object.keys(rowData[0]).map((field) => ({ field, editable: field === "customer" }));
const grid = createGrid(document.querySelector("#grid"), { rowData, columnDefs });
window.state = () => ({
  rows: grid.getDisplayedRowCount(),
  sort: grid.getColumnState().flatMap(({ colId, sort }) => (sort ? [`${colId} ${sort}`] : [])),
  first: grid.getDisplayedRowAtIndex(0).data,
});
