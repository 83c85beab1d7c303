package io.nyala.daemon.web.pages;

import io.nyala.daemon.security.Secrets;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;

/** The attributes of the JVM's management beans, in the JSON of Hadoop's daemons. {@code ?qry=} takes a pattern of names. */
final class JmxPage implements Page {
    /** The whole command line, with the flags that {@code /varz} shows one by one. */
    private static final String COMMAND = "sun.java.command";

    private record Line(String bean, String attribute, String value) {}

    @Override
    public View answer(Visit visit) {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        List<Map<String, @Nullable Object>> beans = new ArrayList<>();
        List<Line> lines = new ArrayList<>();
        for (ObjectName name : new TreeSet<>(server.queryNames(pattern(visit.parameter("qry")), null))) {
            Map<String, @Nullable Object> bean = attributes(server, name);
            bean.forEach((attribute, value) -> lines.add(new Line(name.toString(), attribute, String.valueOf(value))));
            bean.put("name", name.toString());
            beans.add(bean);
        }
        return new View("JMX")
                .filtered("Filter beans")
                .field("beans", beans)
                .add(new Table<>("", lines)
                        .column("bean", "Bean", line -> Cell.code(line.bean()))
                        .column("attribute", "Attribute", line -> Cell.text(line.attribute()))
                        .column("value", "Value", line -> Cell.foldedIfLong(line.value())));
    }

    private static ObjectName pattern(String text) {
        try {
            return text.isEmpty() ? ObjectName.WILDCARD : new ObjectName(text);
        } catch (MalformedObjectNameException e) {
            throw Refusal.badRequest("The parameter qry is no pattern of beans' names: " + e.getMessage());
        }
    }

    private static Map<String, @Nullable Object> attributes(MBeanServer server, ObjectName bean) {
        Map<String, @Nullable Object> values = new TreeMap<>();
        try {
            String[] names = Stream.of(server.getMBeanInfo(bean).getAttributes())
                    .filter(MBeanAttributeInfo::isReadable)
                    .map(MBeanAttributeInfo::getName)
                    .toArray(String[]::new);
            for (Attribute attribute : server.getAttributes(bean, names).asList()) {
                values.put(attribute.getName(), plain(attribute.getName(), attribute.getValue()));
            }
        } catch (JMException | JMRuntimeException e) {
            values.put("error", Secrets.hide(e.toString()));
        }
        return values;
    }

    /** As what JSON can hold, and without secrets. */
    private static @Nullable Object plain(String name, @Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Number number -> Double.isFinite(number.doubleValue()) ? number : null;
            case Boolean _ -> value;
            case CompositeData record -> fields(record);
            case TabularData table ->
                table.values().stream().map(row -> plain(name, row)).toList();
            case Object array
            when array.getClass().isArray() ->
                IntStream.range(0, Array.getLength(array))
                        .mapToObj(i -> plain(name, Array.get(array, i)))
                        .toList();
            default -> redacted(name, value.toString());
        };
    }

    /** A system property is a record of a key and a value, and an option of the JVM one of a name and a value. */
    private static Map<String, @Nullable Object> fields(CompositeData record) {
        String subject = Stream.of("key", "name")
                .filter(record::containsKey)
                .map(field -> String.valueOf(record.get(field)))
                .findFirst()
                .orElse("value");
        Map<String, @Nullable Object> fields = new TreeMap<>();
        for (String field : record.getCompositeType().keySet()) {
            Object value = record.get(field);
            fields.put(
                    field,
                    field.equals("key")
                            ? String.valueOf(value)
                            : plain(field.equals("value") ? subject : field, value));
        }
        return fields;
    }

    static String redacted(String name, String text) {
        int equals = text.indexOf('=');
        if (name.equals(COMMAND)) {
            return text.split(" ", 2)[0];
        } else if (text.startsWith("-D") && equals > 0) {
            return text.substring(0, equals + 1) + redacted(text.substring(2, equals), text.substring(equals + 1));
        }
        return Secrets.hideValue(name, text);
    }
}
