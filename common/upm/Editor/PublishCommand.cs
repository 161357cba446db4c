using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading.Tasks;

namespace Bundlehost.Publishing
{
    /// <summary>
    /// Runs <c>bundlehost publish</c>. Its token comes from BUNDLEHOST_TOKEN or the server's data folder, so that
    /// none is kept in the project. A field that is empty leaves the program its default.
    /// </summary>
    [Serializable]
    public sealed class PublishCommand
    {
        /// <summary>The bundlehost program: a path, or a name to find on PATH.</summary>
        public string Program = "bundlehost";

        /// <summary>The URL of the server's admin listener.</summary>
        public string Server = "";

        /// <summary>The data folder of a server on this machine, which holds its token.</summary>
        public string DataFolder = "";

        /// <summary>The project on the server. Each platform needs its own.</summary>
        public string Project = "";

        /// <summary>The channel that moves to the new release.</summary>
        public string Channel = "staging";

        /// <summary>Publishes a folder, waits for that, and returns what the program printed.</summary>
        /// <exception cref="InvalidOperationException">It failed. The message says why.</exception>
        public string Run(string folder)
        {
            using (Process process = Start(folder))
            {
                // Both pipes are read at once, since either could fill up.
                Task<string> messages = Task.Run(() => process.StandardError.ReadToEnd());
                string output = process.StandardOutput.ReadToEnd() + messages.Result;
                process.WaitForExit();
                if (process.ExitCode == 0) return output;
                throw new InvalidOperationException($"bundlehost publish failed:\n{output}");
            }
        }

        private static string Flag(string name, string value) =>
            string.IsNullOrWhiteSpace(value) ? "" : " " + Quote($"--{name}={value.Trim()}");

        // Backslashes are doubled only before a quote. ProcessStartInfo.ArgumentList would do this, but the Mono
        // that runs the tests ignores it.
        private static string Quote(string argument) =>
            '"' + Regex.Replace(argument, @"(\\*)(""|\z)", "$1$1$2").Replace("\"", "\\\"") + '"';

        private Process Start(string folder)
        {
            var start = new ProcessStartInfo(Program)
            {
                Arguments = $"publish {Quote(Path.GetFullPath(folder))}" + Flag("project", Project) +
                            Flag("channel", Channel) + Flag("server", Server) + Flag("data", DataFolder),
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
                StandardErrorEncoding = Encoding.UTF8,
            };
            try
            {
                return Process.Start(start);
            }
            catch (Win32Exception error)
            {
                throw new InvalidOperationException($"Cannot start '{Program}'. Give the full path of bundlehost.", error);
            }
        }
    }
}
