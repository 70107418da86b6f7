package dev.compileml4j.parity.sql;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Spark in local mode. */
final class SparkEngine implements Engine {
    private final SparkSession spark;

    SparkEngine(Path warehouse) {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "OFF")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .getOrCreate();
    }

    @Override
    public void load(String table, List<Column> columns, List<Object[]> rows) {
        StructType schema = new StructType().add("row_id", DataTypes.IntegerType);
        for (Column column : columns) {
            schema = schema.add(column.name(), column.isText() ? DataTypes.StringType : DataTypes.DoubleType);
        }
        List<Row> numbered = new ArrayList<>();
        for (Object[] row : rows) {
            Object[] cells = new Object[row.length + 1];
            cells[0] = numbered.size();
            System.arraycopy(row, 0, cells, 1, row.length);
            numbered.add(RowFactory.create(cells));
        }
        // Spark's optimizer would evaluate a query on local rows itself; a checkpoint makes it run as on a real table.
        spark.createDataFrame(numbered, schema)
                .localCheckpoint()
                .createOrReplaceTempView("`" + table.replace("`", "``") + "`");
    }

    @Override
    public void dump(String table, Path file) throws IOException {
        Path folder = file.resolveSibling(file.getFileName() + ".parts");
        spark.table(table).coalesce(1).write().option("header", true).csv(folder.toString());
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(folder, "part-*.csv")) {
            Files.move(parts.iterator().next(), file);
        }
    }

    @Override
    public void execute(String statement) {
        spark.sql(statement);
    }

    @Override
    public List<Map<String, Object>> query(String sql) {
        Dataset<Row> result = spark.sql(sql);
        String[] names = result.columns();
        List<Map<String, Object>> rows = new ArrayList<>();
        for (Row row : result.collectAsList()) {
            Map<String, Object> cells = new LinkedHashMap<>();
            for (int i = 0; i < names.length; i++) {
                cells.put(names[i], row.get(i));
            }
            rows.add(cells);
        }
        return rows;
    }

    @Override
    public void close() {
        spark.stop();
    }
}
