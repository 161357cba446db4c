using System;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Networking;

namespace Bundlehost
{
    /// <summary>
    /// Carries out transfers with UnityWebRequest. Each request is disposed of as soon as it has ended, since on
    /// the web it holds a second copy of the file.
    /// </summary>
    internal sealed class UnityPlatform : IPlatform
    {
        private readonly IBundleLoader _loader;

        public UnityPlatform(FrameClock clock, IBundleLoader loader)
        {
            Clock = clock;
            _loader = loader;
        }

        public FrameClock Clock { get; }

        public Task<string> GetText(Transfer transfer) =>
            Send(transfer, UnityWebRequest.Get(transfer.Url), request => request.downloadHandler.text);

        public Task<IBundle> GetBundle(Transfer transfer, BundleInfo info) =>
            Send<IBundle>(transfer, _loader.CreateRequest(transfer.Url, info), request =>
            {
                AssetBundle bundle = _loader.GetBundle(request);
                if (bundle != null) return new UnityBundle(bundle, _loader);
                throw new DownloadException(transfer.Url, request.responseCode,
                    "Unity cannot load it. It is damaged, was built for another platform, or is already loaded.");
            });

        public void LogException(Exception exception) => Debug.LogException(exception);

        // No frame passes between the last look at the token and the reading, so a download that was cancelled
        // never opens its bundle beside that of a newer one.
        private static async Task<T> Send<T>(Transfer transfer, UnityWebRequest request, Func<UnityWebRequest, T> read)
        {
            using (request)
            {
                request.SendWebRequest();
                while (!request.isDone && !transfer.CancellationToken.IsCancellationRequested)
                {
                    transfer.Report((long)request.downloadedBytes, request.downloadProgress);
                    await Task.Yield(); // until the next frame
                }
                if (!request.isDone) request.Abort();
                transfer.CancellationToken.ThrowIfCancellationRequested();

                if (request.result == UnityWebRequest.Result.Success) return read(request);
                throw new DownloadException(transfer.Url, request.responseCode, request.error);
            }
        }
    }
}
