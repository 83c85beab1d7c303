package io.nyala.server.admission;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of a file of settings. */
record Xml(Element element) {
    /** Throws an {@link IllegalArgumentException} that says what is wrong with the file. */
    static Xml read(Path file, String rootName) {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            Element root = parser.parse(file.toFile()).getDocumentElement();
            if (!root.getTagName().equals(rootName)) {
                throw new IllegalArgumentException(
                        "expected <%s>, but found <%s>".formatted(rootName, root.getTagName()));
            }
            return new Xml(root);
        } catch (SAXParseException e) {
            throw new IllegalArgumentException(
                    "line %d, column %d: %s".formatted(e.getLineNumber(), e.getColumnNumber(), e.getMessage()), e);
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    List<Xml> children(String... names) {
        List<Xml> children = new ArrayList<>();
        for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
            if (node instanceof Element child && List.of(names).contains(child.getTagName())) {
                children.add(new Xml(child));
            }
        }
        return children;
    }

    /** The text of the first child of that name, with its blanks. */
    Optional<String> text(String child) {
        return children(child).stream().findFirst().map(found -> found.element.getTextContent());
    }

    Optional<String> attribute(String name) {
        return element.hasAttribute(name) ? Optional.of(element.getAttribute(name)) : Optional.empty();
    }
}
