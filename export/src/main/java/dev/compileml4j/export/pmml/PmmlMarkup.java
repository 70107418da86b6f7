package dev.compileml4j.export.pmml;

import dev.compileml4j.runtime.json.ShortestDouble;
import jakarta.xml.bind.JAXBElement;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.dmg.pmml.Apply;
import org.dmg.pmml.CompoundPredicate;
import org.dmg.pmml.Constant;
import org.dmg.pmml.DataField;
import org.dmg.pmml.DataType;
import org.dmg.pmml.Expression;
import org.dmg.pmml.Extension;
import org.dmg.pmml.FieldColumnPair;
import org.dmg.pmml.InlineTable;
import org.dmg.pmml.MapValues;
import org.dmg.pmml.OpType;
import org.dmg.pmml.Predicate;
import org.dmg.pmml.Row;
import org.dmg.pmml.Value;
import org.dmg.pmml.Version;

/** Short ways to make PMML's elements. Numbers are decimals, since each JVM prints a double in its own way. */
final class PmmlMarkup {
    private PmmlMarkup() {}

    /** The shortest digits that give this finite double. */
    static BigDecimal decimal(double value) {
        return unwrapped(new BigDecimal(ShortestDouble.brief(value)));
    }

    /** So many halves. */
    static BigDecimal halves(long count) {
        return unwrapped(BigDecimal.valueOf(count).divide(BigDecimal.valueOf(2)));
    }

    static BigDecimal whole(long value) {
        return unwrapped(BigDecimal.valueOf(value));
    }

    /** JPMML reads bare digits as a 32-bit integer, and lets it overflow without a word. A point prevents that. */
    private static BigDecimal unwrapped(BigDecimal number) {
        return number.scale() == 0 && number.unscaledValue().bitLength() >= Integer.SIZE ? number.setScale(1) : number;
    }

    /** A double, which keeps an engine's arithmetic out of 32-bit integers. */
    static Constant number(long value) {
        return new Constant(whole(value)).setDataType(DataType.DOUBLE);
    }

    static Constant text(String value) {
        return new Constant(value).setDataType(DataType.STRING);
    }

    static Apply apply(String function, Expression... arguments) {
        return new Apply(function).addExpressions(arguments);
    }

    /** The value while the condition holds, and otherwise a missing one. */
    static Apply when(Expression condition, Expression value) {
        return apply("if", condition, value);
    }

    /** Words such as NA are left to fail. Declared missing, they cost JPMML an exception for every value that it reads. */
    static DataField numberField(String column) {
        return new DataField(column, OpType.CONTINUOUS, DataType.DOUBLE)
                .addValues(new Value("NaN").setProperty(Value.Property.MISSING));
    }

    /** For one condition or more. */
    static Predicate joined(CompoundPredicate.BooleanOperator operator, List<Predicate> conditions) {
        return conditions.size() == 1 ? conditions.get(0) : new CompoundPredicate(operator, conditions);
    }

    /** Looks a text field up in a table. */
    static MapValues mapping(String field, Map<String, ?> table, DataType type) {
        InlineTable rows = new InlineTable();
        table.forEach((from, to) -> rows.addRows(new Row().addContent(cell("from", from), cell("to", to.toString()))));
        return new MapValues("to", rows).setDataType(type).addFieldColumnPairs(new FieldColumnPair(field, "from"));
    }

    static JAXBElement<String> cell(String column, String text) {
        return new JAXBElement<>(new QName(Version.PMML_4_4.getNamespaceURI(), column), String.class, text);
    }

    /** A note for our own importer. An engine ignores it. */
    static Extension extension(String name, String value) {
        return new Extension(name, value).setExtender("compileml4j");
    }
}
