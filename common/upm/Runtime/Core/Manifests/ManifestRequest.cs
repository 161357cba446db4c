using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json;

namespace Bundlehost.Internal
{
    /// <summary>Asks the hosts for the manifest: each in turn, with the back-off between rounds.</summary>
    internal static class ManifestRequest
    {
        /// <summary>The manifest to start on, which it saves: the hosts', or the saved one if none can be reached.</summary>
        public static async Task<Manifest> SendOrReadSaved(
            BundleOptions options, IPlatform platform, CancellationToken leave)
        {
            var saved = new SavedManifest(options);
            try
            {
                // With something to fall back on, the player is not kept waiting through the back-off.
                Reply reply = await Send(options, platform, saved.Exists ? 1 : options.Attempts, leave);
                saved.Write(reply.Text);
                return reply.Manifest;
            }
            catch (BundleException error) when (error.InnerException is DownloadException cause && !cause.IsRefusal)
            {
                Manifest last = saved.Read();
                if (last == null) throw;
                return last;
            }
        }

        public static async Task<Reply> Send(BundleOptions options, IPlatform platform, int rounds, CancellationToken leave)
        {
            using (var leaveOrStop = CancellationTokenSource.CreateLinkedTokenSource(leave, platform.Clock.Stopped))
            {
                return await AskInRounds(options, platform, rounds, leaveOrStop.Token);
            }
        }

        private static async Task<Reply> AskInRounds(
            BundleOptions options, IPlatform platform, int rounds, CancellationToken leave)
        {
            for (int round = 1; ; round++)
            {
                DownloadException failure = null;
                for (int host = 0; host < options.Hosts.Count; host++)
                {
                    try
                    {
                        return await Ask(options.UrlAt(host, PathOf(options)), options, platform, leave);
                    }
                    catch (DownloadException error)
                    {
                        // It is a refusal only if every host says so.
                        if (failure == null || failure.IsRefusal) failure = error;
                    }
                }

                if (failure.IsRefusal || round >= rounds)
                {
                    string release = options.IsByChannel ? $"channel {options.Channel}" : $"version {options.Version}";
                    throw new BundleException(
                        $"Cannot read {release} of the project {options.Project}: {failure.Message}", failure);
                }
                await platform.Clock.Delay(options.BackoffAfter(round), leave);
            }
        }

        private static async Task<Reply> Ask(string url, BundleOptions options, IPlatform platform, CancellationToken leave)
        {
            leave.ThrowIfCancellationRequested();
            string text = await new Transfer(url, platform.Clock).Run(platform.GetText, options.StallTimeout, leave);
            leave.ThrowIfCancellationRequested();
            try
            {
                return new Reply { Manifest = ManifestReader.Read(text), Text = text };
            }
            catch (JsonException error)
            {
                // Worth another try: it may come from something on the way, such as a Wi-Fi login page.
                throw new DownloadException(url, 200, $"the reply is not a manifest. {error.Message}");
            }
        }

        // Who asks is said in the query, since a header would cost a CORS preflight. A version is the same
        // for everyone, so its URL is too, and caches can share the reply.
        private static string PathOf(BundleOptions options)
        {
            string releases = $"/api/v1/projects/{Uri.EscapeDataString(options.Project)}/releases/";
            if (!options.IsByChannel) return $"{releases}{Uri.EscapeDataString(options.Version)}/manifest";

            var query = new List<string>();
            if (!string.IsNullOrEmpty(options.ClientId)) query.Add("client=" + Uri.EscapeDataString(options.ClientId));
            if (!string.IsNullOrEmpty(options.GameVersion))
            {
                query.Add("game_version=" + Uri.EscapeDataString(options.GameVersion));
            }
            string path = $"{releases}@{Uri.EscapeDataString(options.Channel)}/manifest";
            return query.Count == 0 ? path : $"{path}?{string.Join("&", query)}";
        }

        public sealed class Reply
        {
            public Manifest Manifest { get; set; }
            public string Text { get; set; }
        }
    }
}
