package io.nyala.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TreeLayoutTest {
    @Test
    void centresANodeAboveItsInputs() {
        assertThat(TreeLayout.of(0, node -> node == 0 ? List.of(1, 2) : List.of()))
                .isEqualTo(Map.of(
                        0, new TreeLayout.Place(0.5, 0), 1, new TreeLayout.Place(0, 1), 2, new TreeLayout.Place(1, 1)));
    }

    @Test
    void placesASharedInputOnce() {
        List<List<Integer>> inputs = List.of(List.of(1, 2), List.of(3), List.of(3), List.of());
        assertThat(TreeLayout.of(0, inputs::get)).hasSize(4).containsEntry(3, new TreeLayout.Place(0, 2));
    }

    @Test
    void neverLetsNodesOverlapOrEdgesCross() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<List<Integer>> inputs = new ArrayList<>();
            for (int node = 0; node < 60; node++) {
                inputs.add(new ArrayList<>());
                if (node > 0) {
                    inputs.get(Math.max(0, node - 1 - random.nextInt(6))).add(node);
                }
            }
            Map<Integer, Double> rightmost = new HashMap<>();
            Collection<TreeLayout.Place> places = TreeLayout.of(0, inputs::get).values();
            // They come depth first, so in each row from left to right.
            for (TreeLayout.Place place : places) {
                assertThat(place.column()).isGreaterThanOrEqualTo(rightmost.getOrDefault(place.row(), -1.0) + 1 - 1e-9);
                rightmost.put(place.row(), place.column());
            }
            assertThat(places).hasSize(60);
        }
    }
}
