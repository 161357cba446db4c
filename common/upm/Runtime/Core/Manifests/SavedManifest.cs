using System;
using System.IO;
using Newtonsoft.Json;

namespace Bundlehost.Internal
{
    /// <summary>
    /// The manifest that the client was last on, for a start with no network. A game does not need it otherwise,
    /// so a file that cannot be read or written is no error.
    /// </summary>
    internal sealed class SavedManifest
    {
        private readonly string _path; // null if none is kept

        public SavedManifest(BundleOptions options)
        {
            if (string.IsNullOrEmpty(options.ManifestFolder)) return;
            // A channel may give each game version its own release, which other code may be unable to load.
            string release = options.IsByChannel ? $"@{options.Channel} {options.GameVersion}" : options.Version;
            _path = Path.Combine(options.ManifestFolder, Uri.EscapeDataString($"{options.Project} {release}") + ".json");
        }

        public bool Exists => _path != null && File.Exists(_path);

        /// <summary>Null if there is none, or it is damaged.</summary>
        public Manifest Read()
        {
            try
            {
                return Exists ? ManifestReader.Read(File.ReadAllText(_path)) : null;
            }
            catch (Exception error) when (error is JsonException || IsOfDisk(error))
            {
                return null;
            }
        }

        public void Write(string text)
        {
            if (_path == null) return;
            string staged = _path + ".new";
            try
            {
                Directory.CreateDirectory(Path.GetDirectoryName(_path));
                File.WriteAllText(staged, text);
                if (Exists) File.Replace(staged, _path, null);
                else File.Move(staged, _path);
            }
            catch (Exception error) when (IsOfDisk(error))
            {
                // The one before stays.
            }
        }

        private static bool IsOfDisk(Exception error) => error is IOException || error is UnauthorizedAccessException;
    }
}
