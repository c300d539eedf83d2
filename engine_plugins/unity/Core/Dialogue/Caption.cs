using System;
using System.Collections.Generic;

namespace Townsfolk
{
    /// <summary>One speaker's lines as short pages, each shown for as long as it takes to read. Times are in seconds.</summary>
    public sealed class Caption
    {
        // A town that talks faster than anyone can read must not fall ever further behind.
        private const double LongestWait = 45;

        private readonly List<Page> pages = new List<Page>();
        private bool isLineOpen;
        private double freeAt;

        /// <summary>In columns: a letter is one, and a Chinese character two.</summary>
        public int Width { get; set; } = 64;

        /// <summary>When the last page will have been read.</summary>
        public double EndsAt => pages.Count > 0 ? pages[pages.Count - 1].End : 0;

        public void Append(string piece, double now)
        {
            if (Math.Max(EndsAt, freeAt) > now + LongestWait) Clear();
            if (!isLineOpen || pages.Count == 0) pages.Add(new Page { Start = Math.Max(now, Math.Max(EndsAt, freeAt)) });
            isLineOpen = true;
            Page page = pages[pages.Count - 1];
            for (string rest = page.Text + piece; ; pages.Add(page = new Page { Start = page.End }))
            {
                int length = DisplayText.Fitting(rest, Math.Max(2, Width));
                page.Text = rest.Substring(0, length);
                page.End = Math.Max(page.Start + DisplayText.ReadingSeconds(page.Text), now + DisplayText.ReadingSeconds(""));
                if (length == rest.Length) return;
                rest = rest.Substring(length).TrimStart();
            }
        }

        /// <summary>The next piece starts another page.</summary>
        public void EndLine() => isLineOpen = false;

        /// <summary>Its next line answers the other's, and so is not shown until that has been read.</summary>
        public void WaitFor(Caption other) => freeAt = Math.Max(freeAt, other.EndsAt);

        public void Clear()
        {
            pages.Clear();
            freeAt = 0;
        }

        /// <summary>What to show now, which may be nothing.</summary>
        public string At(double now)
        {
            while (pages.Count > 0 && pages[0].End <= now) pages.RemoveAt(0);
            return pages.Count > 0 && pages[0].Start <= now ? pages[0].Text : "";
        }

        private sealed class Page
        {
            public string Text = "";
            public double Start;
            public double End;
        }
    }
}
