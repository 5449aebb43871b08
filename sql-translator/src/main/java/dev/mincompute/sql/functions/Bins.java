package dev.mincompute.sql.functions;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A histogram of weighted numbers. Past the most bins, the closest two merge at their centre of mass. */
final class Bins {
    private final NavigableMap<Double, Double> heights = new TreeMap<>();

    private static final class Bin {
        double centre;
        double height;
        boolean merged;

        @Nullable
        Bin previous;

        @Nullable
        Bin next;

        Bin(double centre, double height) {
            this.centre = centre;
            this.height = height;
        }
    }

    /** The narrowest comes first, and of equal ones the lowest. */
    private record Gap(Bin left, double from, double to) implements Comparable<Gap> {
        @Override
        public int compareTo(Gap other) {
            int byWidth = Double.compare(to - from, other.to - other.from);
            return byWidth != 0 ? byWidth : Double.compare(from, other.from);
        }
    }

    /** The points alternate between a number and its weight; there is at least one. */
    Bins(List<?> points, long most) {
        List<Bin> each = new ArrayList<>();
        for (int i = 0; i < points.size(); i += 2) {
            // Adding zero makes one bin of 0.0 and -0.0.
            each.add(new Bin((Double) Objects.requireNonNull(points.get(i)) + 0.0, (Double)
                    Objects.requireNonNull(points.get(i + 1))));
        }
        each.sort(Comparator.comparingDouble(bin -> bin.centre));
        List<Bin> bins = new ArrayList<>();
        for (Bin point : each) {
            if (!bins.isEmpty() && Iterables.getLast(bins).centre == point.centre) {
                Iterables.getLast(bins).height += point.height;
            } else {
                bins.add(point);
            }
        }
        if (bins.size() > most) {
            mergeDownTo(most, bins);
        }
        bins.forEach(bin -> heights.put(bin.centre, bin.height));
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

    private static void mergeDownTo(long most, List<Bin> bins) {
        Queue<Gap> gaps = new PriorityQueue<>();
        for (int i = 1; i < bins.size(); i++) {
            link(bins.get(i - 1), bins.get(i), gaps);
        }
        for (long count = bins.size(); count > most; ) {
            Gap gap = gaps.remove();
            Bin left = gap.left();
            Bin right = left.next;
            // A gap is stale once either of its bins has moved or gone.
            if (left.merged || right == null || left.centre != gap.from() || right.centre != gap.to()) {
                continue;
            }
            double share = right.height / (left.height + right.height);
            left.centre = Math.max(gap.from(), Math.min(gap.to(), gap.from() * (1 - share) + gap.to() * share));
            left.height += right.height;
            right.merged = true;
            left.next = null;
            link(left.previous, left, gaps);
            link(left, right.next, gaps);
            count--;
        }
        bins.removeIf(bin -> bin.merged);
    }

    private static void link(@Nullable Bin left, @Nullable Bin right, Queue<Gap> gaps) {
        if (left != null && right != null) {
            left.next = right;
            right.previous = left;
            gaps.add(new Gap(left, left.centre, right.centre));
        }
    }
}
