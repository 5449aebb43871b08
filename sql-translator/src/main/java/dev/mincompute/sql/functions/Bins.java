package dev.mincompute.sql.functions;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A histogram of weighted numbers. Past the most bins, the closest two merge at their centre of mass. */
final class Bins {
    private final NavigableMap<Double, Double> heights = new TreeMap<>();

    /** There is at least one point. If they are weighted, each number is followed by its weight. */
    Bins(List<?> points, boolean weighted, long most) {
        int step = weighted ? 2 : 1;
        double[] numbers = new double[points.size() / step];
        // Adding zero makes one bin of 0.0 and -0.0.
        Arrays.setAll(numbers, i -> (Double) Objects.requireNonNull(points.get(step * i)) + 0.0);
        double[] centres = distinctAscending(numbers);
        double[] weights = new double[centres.length];
        for (int i = 0; i < numbers.length; i++) {
            weights[Arrays.binarySearch(centres, numbers[i])] +=
                    weighted ? (Double) Objects.requireNonNull(points.get(step * i + 1)) : 1;
        }
        mergeDownTo(most, centres, weights);
    }

    /** Each bin's centre and height, in ascending order. */
    Map<Double, Double> heights() {
        return heights;
    }

    /** Interpolates between centres over the cumulative heights, as Hive does. */
    double quantile(double share) {
        double target = share
                * heights.values().stream().mapToDouble(Double::doubleValue).sum();
        double below = 0;
        double previous = heights.firstKey();
        for (Map.Entry<Double, Double> bin : heights.entrySet()) {
            if (below + bin.getValue() >= target) {
                return previous + (target - below) * (bin.getKey() - previous) / bin.getValue();
            }
            below += bin.getValue();
            previous = bin.getKey();
        }
        return previous;
    }

    private static double[] distinctAscending(double[] numbers) {
        double[] sorted = numbers.clone();
        Arrays.sort(sorted);
        return IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i - 1] != sorted[i])
                .mapToDouble(i -> sorted[i])
                .toArray();
    }

    /** The bins form a linked list, and each gap is known by the bin to its right, which goes when the gap closes. */
    private void mergeDownTo(long most, double[] centres, double[] weights) {
        int end = centres.length;
        int[] previous = IntStream.rangeClosed(-1, end - 1).toArray();
        int[] next = IntStream.rangeClosed(1, end).toArray();
        WideningGaps gaps = new WideningGaps(end - 1, right -> centres[right] - centres[previous[right]]);
        for (long count = end; count > most; count--) {
            int right = gaps.removeNarrowest();
            int left = previous[right];
            double share = weights[right] / (weights[left] + weights[right]);
            double centre = centres[left] * (1 - share) + centres[right] * share;
            centres[left] = Math.max(centres[left], Math.min(centres[right], centre));
            weights[left] += weights[right];
            next[left] = next[right];
            previous[next[right]] = left;
        }
        for (int bin = 0; bin < end; bin = next[bin]) {
            heights.put(centres[bin], weights[bin]);
        }
    }
}
