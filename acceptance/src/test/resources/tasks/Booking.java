import java.awt.GridLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.swing.*;

/** A Swing window whose modal dialog saves what was filled in, to the file that the argument names. */
public class Booking {
    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(() -> {
            var frame = new JFrame("Bookings");
            var open = new JButton("New booking");
            open.addActionListener(event -> ask(frame, Path.of(arguments[0])));
            frame.add(open);
            frame.setSize(360, 160);
            frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
            frame.setVisible(true);
        });
    }

    private static void ask(JFrame owner, Path file) {
        var form = new JPanel(new GridLayout(0, 2, 6, 6));
        var guest = labelled(form, "Guest", new JTextField(16));
        var nights = labelled(form, "Nights", new JSpinner(new SpinnerNumberModel(1, 1, 30, 1)));
        var room = labelled(form, "Room", new JComboBox<>(new String[] {"Single", "Double", "Suite"}));
        var breakfast = new JCheckBox("Breakfast");
        form.add(breakfast);
        if (JOptionPane.showConfirmDialog(owner, form, "Booking details", JOptionPane.OK_CANCEL_OPTION) == 0) {
            try {
                Files.writeString(
                        file,
                        guest.getText() + "|" + nights.getValue() + "|" + room.getSelectedItem() + "|"
                                + breakfast.isSelected());
            } catch (java.io.IOException e) {
                throw new java.io.UncheckedIOException(e);
            }
        }
    }

    private static <T extends JComponent> T labelled(JPanel form, String name, T field) {
        var label = new JLabel(name);
        label.setLabelFor(field);
        form.add(label);
        form.add(field);
        return field;
    }
}
