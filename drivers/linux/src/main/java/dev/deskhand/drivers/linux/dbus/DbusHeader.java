package dev.deskhand.drivers.linux.dbus;

import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What precedes a message's body. A field that is absent is empty or 0.
 *
 * @param replyTo the serial number of the call that this answers
 * @param descriptors how many travel with the message
 */
public record DbusHeader(
        int kind,
        ByteOrder order,
        String path,
        String member,
        String errorName,
        long replyTo,
        String sender,
        String signature,
        long descriptors) {
    static final int RETURN = 2;
    static final int ERROR = 3;
    static final int SIGNAL = 4;

    /** Bad data is an unchecked exception. */
    static DbusHeader parse(byte[] bytes, ByteOrder order) {
        var byCode = new DbusValue[10];
        Arrays.fill(byCode, DbusValue.NONE);
        var fields = new DbusValue(new DbusDecoder(bytes, order, 12).first("a(yv)"));
        for (int index = 0; index < fields.size(); index++) {
            int code = fields.at(index).at(0).integer();
            if (code < byCode.length) {
                byCode[code] = fields.at(index).at(1);
            }
        }
        return new DbusHeader(
                bytes[1],
                order,
                byCode[1].text(),
                byCode[3].text(),
                byCode[4].text(),
                byCode[5].number(),
                byCode[7].text(),
                byCode[8].text(),
                byCode[9].number());
    }
}
