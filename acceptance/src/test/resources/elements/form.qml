// The form in Qt 6. It logs one line for each thing that happens to it.
import QtQuick
import QtQuick.Controls

ApplicationWindow {
    title: "qt-form"
    width: 360
    height: 520
    visible: true

    Column {
        spacing: 4
        TextField { Accessible.name: "Name"; width: 300; onTextChanged: console.log("Name=" + text) }
        TextField { Accessible.name: "City"; width: 300; onTextChanged: console.log("City=" + text) }
        TextField {
            Accessible.name: "Key"
            width: 300
            echoMode: TextInput.Password
            onTextChanged: console.log("Key=" + text)
        }
        CheckBox { text: "Subscribe"; onCheckedChanged: console.log("Subscribe=" + checked) }
        Slider { Accessible.name: "Volume"; to: 100; onValueChanged: console.log("Volume=" + value) }
        TabBar {
            width: 300
            onCurrentIndexChanged: console.log("page=" + currentIndex)
            TabButton { text: "First" }
            TabButton { text: "Second" }
        }
        Button { text: "Save"; onClicked: console.log("Save pressed") }
        Button { text: "Locked"; enabled: false }
        Rectangle {
            width: 100
            height: 30
            color: "teal"
            Accessible.role: Accessible.Graphic
            Accessible.name: "Painted"
            MouseArea { anchors.fill: parent; onClicked: console.log("Painted pressed") }
        }
    }
}
