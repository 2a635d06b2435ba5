import { Autocomplete, Button, Checkbox, FormControlLabel, MenuItem, Stack, TextField } from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { createElement as h, useState } from "react";
import { createRoot } from "react-dom/client";

const COUNTRIES = ["Denmark", "Equatorial Guinea", "Finland", "Guinea-Bissau", "Guinea", "Norway", "Sweden"];
let saved = null;

function Booking() {
  const [form, setForm] = useState({ name: "", country: null, meals: [], room: "", arrival: null, news: false });
  const set = (key, value) => setForm((before) => ({ ...before, [key]: value }));
  const choice = (key, label, options) =>
    h(Autocomplete, {
      options,
      multiple: Array.isArray(form[key]),
      value: form[key],
      onChange: (_, value) => set(key, value),
      renderInput: (input) => h(TextField, { ...input, label }),
    });
  const save = () => {
    saved = { ...form, arrival: form.arrival?.format("YYYY-MM-DD") ?? null };
  };
  return h(
    Stack,
    { spacing: 2, sx: { width: 400 } },
    h("h1", null, "Booking"),
    h(TextField, { label: "Name", value: form.name, onChange: (event) => set("name", event.target.value) }),
    choice("country", "Country", COUNTRIES),
    choice("meals", "Meals", ["Breakfast", "Lunch", "Dinner"]),
    h(
      TextField,
      { select: true, label: "Room", value: form.room, onChange: (event) => set("room", event.target.value) },
      ["Single", "Double", "Suite"].map((room) => h(MenuItem, { key: room, value: room.toLowerCase() }, room)),
    ),
    h(DatePicker, { label: "Arrival", value: form.arrival, onChange: (value) => set("arrival", value) }),
    h(FormControlLabel, {
      label: "Newsletter",
      control: h(Checkbox, { checked: form.news, onChange: (_, checked) => set("news", checked) }),
    }),
    h(Button, { variant: "contained", onClick: save }, "Save"),
  );
}

createRoot(document.querySelector("main")).render(h(LocalizationProvider, { dateAdapter: AdapterDayjs }, h(Booking)));
window.state = () => saved;
