package io.nyala.daemon.web.view;

/** Which rows of a long table are shown, by a parameter that counts pages from 1. */
record Pager(Link here, String parameter, int rows, int pageSize) {
    private int lastPage() {
        return Math.max(1, Math.ceilDiv(rows, pageSize));
    }

    /** The nearest that exists: a live table may have shrunk since its link was made. */
    private int page() {
        String wanted = here.get(parameter);
        return wanted.matches("\\d{1,9}") ? Math.clamp(Integer.parseInt(wanted), 1, lastPage()) : 1;
    }

    int first() {
        return (page() - 1) * pageSize;
    }

    int end() {
        return Math.min(rows, first() + pageSize);
    }

    Html draw() {
        if (lastPage() == 1) {
            return Html.group();
        }
        String range = "%s–%s of %s"
                .formatted(Quantities.exact(first() + 1L), Quantities.exact(end()), Quantities.exact(rows));
        return Html.tag("nav", "pager")
                .set("aria-label", "Pages")
                .add(Html.tag("span").add(range), step("Previous", page() - 1), step("Next", page() + 1));
    }

    private Html step(String label, int target) {
        return target < 1 || target > lastPage()
                ? Html.tag("span", "button disabled").add(label)
                : Html.link(here.with(parameter, target))
                        .set("class", "button")
                        .set("data-in-place", "")
                        .add(label);
    }
}
