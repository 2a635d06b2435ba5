import L from "leaflet";
import "leaflet/dist/leaflet.css";

document.querySelector("main").innerHTML = `<h1>Depots</h1><div id=map style="width:800px;height:500px"></div>`;
const map = L.map("map", { inertia: false }).setView([50, 10], 6);

// Tiles are drawn here, since there is no network.
const Squares = L.GridLayer.extend({
  createTile({ x, y }) {
    const tile = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const pen = tile.getContext("2d");
    pen.fillStyle = `hsl(${(x * 47 + y * 83) % 360} 30% 85%)`;
    pen.fillRect(0, 0, 256, 256);
    return tile;
  },
});
new Squares().addTo(map);

const icon = L.divIcon({ html: '<div style="height:24px;background:#00f"></div>', iconSize: [24, 24] });
const depot = L.marker([51, 7], { title: "Depot", icon, draggable: true }).bindPopup("Open until six").addTo(map);
L.circleMarker([49, 13], { renderer: L.canvas(), color: "#f00", fillOpacity: 1 }).bindPopup("Road closed").addTo(map);

let clicked = null;
map.on("click", (event) => {
  clicked = event.latlng;
});
let popup = null;
map.on("popupopen", (event) => {
  popup = event.popup.getContent();
});
window.state = () => ({ centre: map.getCenter(), zoom: map.getZoom(), depot: depot.getLatLng(), clicked, popup });
