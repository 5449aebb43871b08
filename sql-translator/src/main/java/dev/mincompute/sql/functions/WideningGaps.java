package dev.mincompute.sql.functions;

import java.util.function.IntToDoubleFunction;

/**
 * A heap of the gaps numbered from 1, which may widen while they wait but never narrow. It keeps plain arrays, since a
 * PriorityQueue of a million gaps spends its time fetching them from memory.
 */
final class WideningGaps {
    private static final int CHILDREN = 4;

    private final IntToDoubleFunction presentWidth;
    private final int[] gaps;
    private final double[] widths;
    private int size;

    WideningGaps(int count, IntToDoubleFunction presentWidth) {
        this.presentWidth = presentWidth;
        this.gaps = new int[count];
        this.widths = new double[count];
        this.size = count;
        for (int place = count - 1; place >= 0; place--) {
            sink(place, place + 1, presentWidth.applyAsDouble(place + 1));
        }
    }

    /** Of equal ones, the lowest. */
    int removeNarrowest() {
        while (presentWidth.applyAsDouble(gaps[0]) > widths[0]) {
            sink(0, gaps[0], presentWidth.applyAsDouble(gaps[0]));
        }
        int narrowest = gaps[0];
        size--;
        sink(0, gaps[size], widths[size]);
        return narrowest;
    }

    private void sink(int from, int gap, double width) {
        int place = from;
        while ((long) place * CHILDREN + 1 < size) {
            int least = place * CHILDREN + 1;
            int end = Math.min(least + CHILDREN, size);
            for (int child = least + 1; child < end; child++) {
                if (precedes(child, gaps[least], widths[least])) {
                    least = child;
                }
            }
            if (!precedes(least, gap, width)) {
                break;
            }
            gaps[place] = gaps[least];
            widths[place] = widths[least];
            place = least;
        }
        gaps[place] = gap;
        widths[place] = width;
    }

    private boolean precedes(int place, int gap, double width) {
        return widths[place] < width || (widths[place] == width && gaps[place] < gap);
    }
}
