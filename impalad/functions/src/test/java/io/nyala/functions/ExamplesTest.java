package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.functions.call.Scalar;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ExamplesTest {
    @TestFactory
    Stream<DynamicTest> everyFunctionIsDocumentedWithAnExampleThatHolds() {
        return Functions.names().stream()
                .filter(name -> !name.equals(Operators.CAST))
                .map(name -> DynamicTest.dynamicTest(name, () -> check(name)));
    }

    private static void check(String name) {
        List<Scalar> documented = Registry.overloads(name).stream()
                .map(overload -> overload.method().declaration())
                .filter(declaration -> !declaration.doc().isEmpty())
                .distinct()
                .toList();
        assertThat(documented).hasSize(1);
        String[] sides = documented.getFirst().example().split(" -> ", -1);
        assertThat(Calls.evaluate(sides[0]).text()).isEqualTo(sides[1]);
    }
}
