package dev.compileml4j.formats.pmml;

import dev.compileml4j.formats.ModelFileException;
import dev.compileml4j.formats.source.ModelLimit;
import dev.compileml4j.formats.source.ModelRefusal;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Unmarshaller;
import jakarta.xml.bind.UnmarshallerHandler;
import jakarta.xml.bind.annotation.XmlAttribute;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dmg.pmml.Array;
import org.dmg.pmml.Constant;
import org.dmg.pmml.Expression;
import org.dmg.pmml.HasExpression;
import org.dmg.pmml.HasPredicate;
import org.dmg.pmml.MatCell;
import org.dmg.pmml.Model;
import org.dmg.pmml.PMMLObject;
import org.dmg.pmml.Predicate;
import org.dmg.pmml.Row;
import org.dmg.pmml.SimpleSetPredicate;
import org.dmg.pmml.StringValue;
import org.dmg.pmml.adapters.NodeAdapter;
import org.dmg.pmml.adapters.NumberAdapter;
import org.dmg.pmml.adapters.ProbabilityNumberAdapter;
import org.dmg.pmml.adapters.RealNumberAdapter;
import org.dmg.pmml.general_regression.GeneralRegressionModel;
import org.dmg.pmml.mining.MiningModel;
import org.dmg.pmml.mining.Segment;
import org.dmg.pmml.regression.RegressionModel;
import org.dmg.pmml.scorecard.Characteristics;
import org.dmg.pmml.scorecard.Scorecard;
import org.dmg.pmml.tree.ComplexNode;
import org.dmg.pmml.tree.Node;
import org.dmg.pmml.tree.TreeModel;
import org.jpmml.model.JAXBUtil;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.LocatorImpl;

/**
 * Binds PMML to the classes of pmml-model, and hands over each model as it ends. A tree that is then emptied is no
 * longer held, so an ensemble is read one tree at a time. The binding would pass over an element or a keyword that it
 * does not know, and so both are refused here.
 */
final class PmmlBinder extends DefaultHandler {
    private static final int BYTES_PER_ELEMENT = 160;
    private static final int BYTES_PER_ATTRIBUTE = 48;
    private static final int BYTES_PER_WORD = 80;

    private static final Set<Class<?>> READABLE = Set.of(
            TreeModel.class, MiningModel.class, Scorecard.class, RegressionModel.class, GeneralRegressionModel.class);

    /** Attributes whose keyword changes no prediction, so that it may be any word. */
    private static final Set<String> FREE_KEYWORDS = Set.of("optype", "type", "distribution", "isCyclic");

    /** One cell of an InlineTable's row. */
    record InlineCell(String column, String text) {}

    private record OpenElement(PMMLObject bound, long heldBefore) {}

    private final UnmarshallerHandler binding;
    private final Consumer<List<PMMLObject>> onModel;
    private final Map<Class<?>, Map<String, Set<String>>> keywords = new HashMap<>();
    private final Deque<OpenElement> open = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private Locator place = new LocatorImpl();
    private @Nullable PMMLObject newest;
    private String newestName = "";
    private boolean inCell;
    private long heldBytes;

    private PmmlBinder(Consumer<List<PMMLObject>> onModel) {
        this.onModel = onModel;
        try {
            Unmarshaller unmarshaller = JAXBUtil.getContext().createUnmarshaller();
            unmarshaller.setListener(new Unmarshaller.Listener() {
                @Override
                public void beforeUnmarshal(Object target, Object parent) {
                    newest = target instanceof PMMLObject bound ? bound : null;
                }
            });
            unmarshaller.setEventHandler(event -> false);
            keepAsWritten(unmarshaller);
            binding = unmarshaller.getUnmarshallerHandler();
        } catch (JAXBException e) {
            throw new IllegalStateException("the classes of pmml-model cannot be bound", e);
        }
    }

    /** @param onModel takes the elements from the root down to a model that has just ended */
    static void read(InputStream in, Consumer<List<PMMLObject>> onModel) throws IOException {
        XmlGuard.parse(in, new PmmlBinder(onModel));
    }

    /** A simplified node would lose its line. A node that no record reached may have a probability of NaN. */
    private static void keepAsWritten(Unmarshaller unmarshaller) {
        unmarshaller.setAdapter(NodeAdapter.class, new NodeAdapter() {
            @Override
            public Node unmarshal(ComplexNode node) {
                return node;
            }
        });
        unmarshaller.setAdapter(NumberAdapter.class, new NumberAdapter() {
            @Override
            public Number unmarshal(String number) {
                return Markup.parse(number);
            }
        });
        unmarshaller.setAdapter(RealNumberAdapter.class, new RealNumberAdapter() {
            @Override
            public Number unmarshal(String number) {
                return Markup.parse(number);
            }
        });
        unmarshaller.setAdapter(ProbabilityNumberAdapter.class, new ProbabilityNumberAdapter() {
            @Override
            public Number unmarshal(String number) {
                return Markup.parse(number);
            }
        });
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        place = locator;
        binding.setDocumentLocator(locator);
    }

    @Override
    public void startDocument() throws SAXException {
        binding.startDocument();
    }

    @Override
    public void startElement(String namespace, String name, String qualifiedName, Attributes attributes) {
        long heldBefore = heldBytes;
        hold(BYTES_PER_ELEMENT);
        for (int i = 0; i < attributes.getLength(); i++) {
            hold(BYTES_PER_ATTRIBUTE + attributes.getValue(i).length());
        }
        text.setLength(0);
        PMMLObject parent = open.isEmpty() ? null : open.getLast().bound;
        if (parent instanceof Row && !inCell) {
            inCell = true;
            return;
        }
        PMMLObject bound = bind(namespace, name, attributes, parent);
        if (bound instanceof Model && !READABLE.contains(bound.getClass())) {
            throw Markup.unsupported(bound, "is not a tree model, a scorecard or a regression");
        }
        if (takesThePlaceOfAnother(bound, parent)) {
            throw Markup.corrupt(bound, "is one too many");
        }
        requireKnownKeywords(bound, attributes);
        open.addLast(new OpenElement(bound, heldBefore));
    }

    private PMMLObject bind(String namespace, String name, Attributes attributes, @Nullable PMMLObject parent) {
        newest = null;
        newestName = name;
        boolean sound = true;
        try {
            binding.startElement(namespace, name, name, attributes);
        } catch (SAXException e) {
            sound = false;
        }
        PMMLObject bound = newest;
        if (bound == null || inCell) {
            String where = parent == null ? "the root" : Markup.nameOf(parent);
            throw ModelRefusal.unsupported(
                    "the element " + ModelRefusal.quote(name) + " stands in " + where, place.getLineNumber());
        }
        if (!sound) {
            throw malformed();
        }
        return bound;
    }

    private ModelFileException malformed() {
        String cause = "the " + newestName + " has an empty name, or something else where a number belongs";
        return ModelRefusal.corrupt(cause, place.getLineNumber());
    }

    /** Of two where one belongs, the binding would keep the last. */
    private static boolean takesThePlaceOfAnother(PMMLObject bound, @Nullable PMMLObject parent) {
        return (bound instanceof Predicate && parent instanceof HasPredicate<?> owner && owner.getPredicate() != null)
                || (bound instanceof Expression
                        && parent instanceof HasExpression<?> derived
                        && derived.getExpression() != null)
                || (bound instanceof Node && parent instanceof TreeModel tree && tree.getNode() != null)
                || (bound instanceof Model && parent instanceof Segment segment && segment.getModel() != null)
                || (bound instanceof Array && parent instanceof SimpleSetPredicate set && set.getArray() != null)
                || (bound instanceof Characteristics
                        && parent instanceof Scorecard scorecard
                        && scorecard.getCharacteristics() != null);
    }

    private void requireKnownKeywords(PMMLObject bound, Attributes attributes) {
        keywords.computeIfAbsent(bound.getClass(), PmmlBinder::keywordsOf).forEach((attribute, known) -> {
            String value = attributes.getValue(attribute);
            if (value != null && !known.contains(value)) {
                throw Markup.unsupported(bound, attribute, value);
            }
        });
    }

    /** By attribute, the words that pmml-model has an enum constant for. */
    private static Map<String, Set<String>> keywordsOf(Class<?> element) {
        Map<String, Set<String>> found = new TreeMap<>();
        for (Field field : element.getDeclaredFields()) {
            XmlAttribute attribute = field.getAnnotation(XmlAttribute.class);
            if (attribute != null && field.getType().isEnum() && !FREE_KEYWORDS.contains(attribute.name())) {
                found.put(
                        attribute.name(),
                        Stream.of(field.getType().getEnumConstants())
                                .map(constant -> ((StringValue<?>) constant).value())
                                .collect(Collectors.toSet()));
            }
        }
        return found;
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        PMMLObject current = open.getLast().bound;
        if (inCell || holdsText(current)) {
            text.append(characters, start, length);
            ModelLimit.TOKEN_BYTES.check(text.length());
            hold(2L * length);
            for (int at = text.length() - length; current instanceof Array && at < text.length(); at++) {
                boolean startsWord = text.charAt(at) > ' ' && (at == 0 || text.charAt(at - 1) <= ' ');
                hold(startsWord ? BYTES_PER_WORD : 0);
            }
        }
    }

    private static boolean holdsText(PMMLObject bound) {
        return bound instanceof Array || bound instanceof Constant || bound instanceof MatCell;
    }

    @Override
    public void endElement(String namespace, String name, String qualifiedName) {
        if (inCell) {
            inCell = false;
            ((Row) open.getLast().bound).addContent(new InlineCell(name, text.toString()));
            return;
        }
        OpenElement ended = open.getLast();
        try {
            if (holdsText(ended.bound)) {
                binding.characters(text.toString().toCharArray(), 0, text.length());
            }
            binding.endElement(namespace, name, name);
        } catch (SAXException e) {
            throw malformed();
        }
        if (ended.bound instanceof Model) {
            onModel.accept(open.stream().map(OpenElement::bound).toList());
        }
        if (ended.bound instanceof TreeModel tree && tree.getNode() == null) {
            heldBytes = ended.heldBefore + BYTES_PER_ELEMENT;
        }
        open.removeLast();
    }

    private void hold(long bytes) {
        heldBytes += bytes;
        ModelLimit.HELD_BYTES.check(heldBytes);
    }
}
