### The program in a browser.

DownloadReplay = Download the replay
AboutDownloadReplay = Saves it as a file, to keep or to send. Videos are made by the desktop program, which opens this file.
Download = Download
Downloaded = Downloaded { $file }
KeptInBrowser = Kept in this browser. Clearing the site's data deletes them.
LeaveHeadset = Leave VR
