package dev.deskhand.ui.imaging;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.ui.geometry.Size;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.IntBuffer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** The JDK's own codecs, which are slow to load and to run: for decoding, and for JPEG without libjpeg-turbo. */
final class JdkCodec {
    private static final long MAX_PIXELS = 64L << 20;

    private JdkCodec() {}

    static byte[] jpeg(PixelRows rows, int quality) {
        Size size = rows.size();
        var image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_RGB);
        PixelRows.Reader reader = rows.reader();
        int[] row = new int[size.width()];
        for (int y = 0; y < size.height(); y++) {
            reader.read(y, row);
            image.getRaster().setDataElements(0, y, size.width(), 1, row);
        }
        var writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            ImageWriteParam options = writer.getDefaultWriteParam();
            options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            options.setCompressionQuality(quality / 100f);
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), options);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
        return bytes.toByteArray();
    }

    static Raster decode(byte[] bytes) {
        try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            var readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new IOException("it is in no known format");
            }
            var reader = readers.next();
            try {
                reader.setInput(in);
                if ((long) reader.getWidth(0) * reader.getHeight(0) > MAX_PIXELS) {
                    throw new Failure(
                            Code.TOO_LARGE, "the picture has over 64 million pixels", "capture a smaller area");
                }
                return toRaster(reader.read(0));
            } finally {
                reader.dispose();
            }
        } catch (IOException e) {
            throw new Failure(
                    Code.PROTOCOL_ERROR, "the picture cannot be read: " + e.getMessage(), "capture it again", e);
        }
    }

    private static Raster toRaster(BufferedImage image) {
        var raster = Raster.blank(new Size(image.getWidth(), image.getHeight()));
        IntBuffer pixels = raster.pixels().asIntBuffer();
        int[] row = new int[image.getWidth()];
        for (int y = 0; y < image.getHeight(); y++) {
            pixels.put(image.getRGB(0, y, row.length, 1, row, 0, row.length));
        }
        return raster;
    }
}
