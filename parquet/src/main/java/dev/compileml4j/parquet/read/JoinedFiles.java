package dev.compileml4j.parquet.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.compileml4j.parquet.page.FileBytes;
import dev.compileml4j.parquet.page.ParquetCode;
import dev.compileml4j.parquet.page.ParquetFault;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/**
 * Refuses files that were joined end to end. The last footer describes only its own file, so the bytes that it does not
 * account for are as many as come before that file. There, one file's closing magic meets the next one's opening.
 */
final class JoinedFiles {
    private static final String SEAM = "PAR1PAR1";
    private static final int MAGIC_BYTES = 4;

    /** Some writers leave a few bytes of their own unaccounted for, so the seam may be this much earlier. */
    private static final int SLACK_BYTES = 1 << 20;

    private JoinedFiles() {}

    static void refuse(FileBytes file, FileMetaData footer, long footerStart) {
        long end = MAGIC_BYTES;
        for (RowGroup group : footer.getRow_groups()) {
            for (ColumnChunk chunk : group.getColumns()) {
                end = Math.max(end, endOf(chunk));
            }
        }
        long unaccounted = footerStart - end;
        if (unaccounted < SEAM.length()) {
            return;
        }
        long from = Math.max(0, unaccounted - SLACK_BYTES);
        String before = new String(file.read(from, (int) (unaccounted + MAGIC_BYTES - from)), ISO_8859_1);
        for (int at = before.indexOf(SEAM, Integer.BYTES); at >= 0; at = before.indexOf(SEAM, at + 1)) {
            if (endsAFooter(before, at, from)) {
                throw new ParquetFault(
                        ParquetCode.NOT_ONE_TABLE,
                        "is several Parquet files joined end to end, which Parquet does not allow."
                                + " Put the files in a folder, and name that");
            }
        }
    }

    /** A cell of text may hold the seam too, but not after the length of a footer that fits before it. */
    private static boolean endsAFooter(String bytes, int seam, long from) {
        long length = 0;
        for (int back = 1; back <= Integer.BYTES; back++) {
            length = (length << Byte.SIZE) | bytes.charAt(seam - back);
        }
        return length > 0 && length < from + seam;
    }

    private static long endOf(ColumnChunk chunk) {
        long end = Math.max(
                chunk.getColumn_index_offset() + chunk.getColumn_index_length(),
                chunk.getOffset_index_offset() + chunk.getOffset_index_length());
        if (!chunk.isSetMeta_data()) {
            return end;
        }
        ColumnMetaData pages = chunk.getMeta_data();
        long dictionary = pages.getDictionary_page_offset();
        long data = pages.getData_page_offset();
        long start = dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
        end = Math.max(end, start + pages.getTotal_compressed_size());
        return Math.max(end, pages.getBloom_filter_offset() + pages.getBloom_filter_length());
    }
}
