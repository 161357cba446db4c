using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Bundlehost.Publishing
{
    /// <summary>The menu item that builds the project's asset bundles and publishes them.</summary>
    public sealed class PublishWizard : ScriptableWizard
    {
        // LZ4, because the web cannot load LZMA. Names need no hash: the server's URLs have one.
        private const BuildAssetBundleOptions BuildOptions =
            BuildAssetBundleOptions.ChunkBasedCompression | BuildAssetBundleOptions.StrictMode;

        [SerializeField] private PublishCommand _command = new PublishCommand();

        private static BuildTarget Target => EditorUserBuildSettings.activeBuildTarget;
        private static string Folder => $"AssetBundles/{Target}";

        // EditorPrefs are shared by all of a user's projects.
        private static string SettingsKey => $"bundlehost.publish {Target} {Application.dataPath}";

        /// <summary>Builds for the active platform and publishes, as the menu item does, or throws.</summary>
        public static void BuildAndPublish(PublishCommand command)
        {
            Directory.CreateDirectory(Folder);
            if (BuildPipeline.BuildAssetBundles(Folder, BuildOptions, Target) == null)
            {
                throw new InvalidOperationException(
                    "No bundle was built. See the console, and check that some asset has an AssetBundle name.");
            }
            try
            {
                EditorUtility.DisplayProgressBar("bundlehost", $"Publishing {Folder}", 0.5f);
                Debug.Log(command.Run(Folder));
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        [MenuItem("Tools/bundlehost/Build and Publish...")]
        private static void Open() => DisplayWizard<PublishWizard>("bundlehost", "Build and Publish");

        private void OnEnable() => JsonUtility.FromJsonOverwrite(EditorPrefs.GetString(SettingsKey, "{}"), _command);

        private void OnWizardUpdate()
        {
            helpString = $"Builds the asset bundles into {Folder}, and publishes them.";
            isValid = !string.IsNullOrWhiteSpace(_command.Project);
        }

        private void OnWizardCreate()
        {
            PublishCommand command = _command;
            EditorPrefs.SetString(SettingsKey, JsonUtility.ToJson(command));
            EditorApplication.delayCall += () => BuildAndPublish(command); // not in the middle of drawing the window
        }
    }
}
