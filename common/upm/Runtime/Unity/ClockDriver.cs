using System;
using UnityEngine;

namespace Bundlehost
{
    /// <summary>Ticks the clients' clock on unscaled time, so that a paused game still loads and unloads.</summary>
    [AddComponentMenu("")]
    internal sealed class ClockDriver : MonoBehaviour
    {
        // A hidden browser tab gets no frames. That pause must not count as a stalled download.
        private const float LongestFrameSeconds = 1;

        private static ClockDriver _instance;
        private readonly FrameClock _clock = new FrameClock();

        public static FrameClock Clock
        {
            get
            {
                if (_instance == null)
                {
                    if (!Application.isPlaying) throw new InvalidOperationException("bundlehost needs play mode.");
                    _instance = new GameObject("bundlehost").AddComponent<ClockDriver>();
                    DontDestroyOnLoad(_instance.gameObject);
                }
                return _instance._clock;
            }
        }

        private void Update()
        {
            float seconds = Math.Min(Time.unscaledDeltaTime, LongestFrameSeconds);
            _clock.Tick(TimeSpan.FromTicks((long)(seconds * TimeSpan.TicksPerSecond)));
        }

        private void OnDestroy() => _clock.Stop();
    }
}
