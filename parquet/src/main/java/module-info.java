/** Lets {@link dev.compileml4j.data.TableSource} name a Parquet file or folder. It has no API of its own. */
module dev.compileml4j.parquet {
    requires static org.jspecify;
    requires aircompressor;
    requires dev.compileml4j.scoring;
    requires jdk.unsupported; // for aircompressor, which has no descriptor to say so
    requires org.slf4j;
    requires parquet.format.structures;

    provides dev.compileml4j.data.read.FormatReader with
            dev.compileml4j.parquet.read.ParquetReader;
}
